"""The engine really shows what each lesson says that it does."""

from dataclasses import replace
from functools import cache, partial
from itertools import islice

import pytest

from engine import tables
from engine.games import load_game
from engine.games.game import Setup, Side
from engine.lab import lessons
from engine.lab.comparison import Measurement, measure
from engine.lab.learning import samuel
from engine.lab.lesson import Tab
from engine.lab.narration import describe
from engine.lab.tracing import traced
from engine.lab.tree import Ending, Role, Visit
from engine.play.players import parse_player
from engine.search.deepening import think
from engine.search.report import Source
from engine.search.request import Request

CHESS = load_game("chess")


@cache
def searcher(name):
    return load_game(name).searcher()


def tree_of(trial):
    game, (player,) = load_game(trial.game), trial.players
    request = Request((trial.start(game),), player.limits, player.options)
    return traced(game, searcher(trial.game), request)


def compared(trial, **limits):
    """Both sides' reports. No clock runs, so that a busy machine changes nothing."""
    sides = []
    for player in trial.players:
        sides.append(Measurement())
        player = replace(player, limits=replace(player.limits, seconds=None, **limits))
        measure(CHESS, searcher("chess"), (trial.start(CHESS),), player, sides[-1])
    return [side.reports for side in sides]


def choice(tree):
    return tree.game.move_text(tree.history[-1], tree.report.move)


def test_no_lesson_leans_on_trained_weights_or_the_default_techniques():
    for trial in (trial for lesson in lessons.LESSONS for trial in lesson.trials):
        for player in trial.players:
            assert player.options.evaluation in ("open-lines", "material", "shannon", "simple")
            assert player.options.only is not None or trial.tab is Tab.WHY


def test_1_cut_offs_leave_minimaxs_choice_of_the_centre():
    whole, pruned = map(tree_of, lessons.MINIMAX.trials)
    assert (whole.size, choice(whole), whole.root.value) == (1 + 9 + 9 * 8, "b2", 1)
    assert (choice(pruned), pruned.root.value) == ("b2", 1)
    assert pruned.size == whole.size - sum(node.untried for node in pruned.root.children) < 50
    assert any("Cut-off" in describe(pruned, step) for step in range(len(pruned.steps)))


def test_2_order_changes_the_work_and_never_the_value():
    (minimax, best), (shuffled, _), (worst, _) = map(compared, lessons.ORDER.trials)
    runs = (best, shuffled, worst, minimax)
    assert len({tuple(report.best.score for report in run) for run in runs}) == 1
    nodes = [run[-1].nodes for run in runs]
    assert nodes == sorted(set(nodes))
    assert 10 * nodes[0] < nodes[-1]


def test_3_only_deepening_has_an_answer_when_it_is_stopped():
    (trial,) = lessons.DEEPENING.trials
    straight, deepening = compared(trial, depth=7)
    assert deepening[-1].nodes < 1.2 * straight[-1].nodes
    depths = []
    for player in trial.players:
        limits = replace(player.limits, seconds=None, nodes=30_000)
        request = Request((trial.start(CHESS),), limits, player.options)
        depths.append(think(searcher("chess"), request).depth)
    assert depths[0] == 0
    assert depths[1] >= 5


def test_4_only_the_table_finds_the_kings_walk():
    trial, in_tree = lessons.TRANSPOSITIONS.trials
    without, with_table = compared(trial, nodes=4_000_000)
    assert CHESS.move_text(trial.start(CHESS), with_table[-1].move) == "Kb1"
    assert with_table[-1].best.score > without[-1].best.score + 50
    assert without[-1].depth < 22
    assert any(node.ending is Ending.RECALLED for node in tree_of(in_tree).root.descendants())


@pytest.mark.parametrize(("first", "blunder"), [(0, "Qxd5"), (3, "h7+")])
def test_5_quiescence_and_secondary_search_each_cure_the_horizon(first, blunder):
    fixed, quiescent, secondary = map(tree_of, lessons.HORIZON.trials[first : first + 3])
    assert choice(fixed) == blunder
    assert blunder not in (choice(quiescent), choice(secondary))
    assert any(node.visit is Visit.AGAIN for node in secondary.root.descendants())


def test_6_three_plies_of_material_see_the_fork_that_the_evaluation_cannot():
    glance, two, three = lessons.FORK.trials
    assert CHESS.explain(glance.start(CHESS), glance.players[0].options.evaluation).score < 0
    assert tree_of(two).root.value < 0
    assert (choice(tree_of(three)), tree_of(three).root.value) == ("Ne7+", 700)


def test_7_whoever_moves_loses_and_the_null_move_needs_its_guard():
    white, black, passing = lessons.ZUGZWANG.trials
    assert tree_of(white).root.value == tree_of(black).root.value == -100
    unguarded, guarded = compared(passing)
    assert CHESS.move_text(passing.start(CHESS), guarded[-1].move) == "a5"
    assert unguarded[-1].move != guarded[-1].move
    assert guarded[-1].best.score > unguarded[-1].best.score + 500


def move_of(player, history):
    return think(searcher("chess"), Request(tuple(history), player.limits, player.options)).move


def played_out(position, first_move, white_moves):
    history = [position, CHESS.after(position, first_move)]
    strong = parse_player("nodes=8000,eval=shannon")
    while (outcome := CHESS.outcome(history)) is None:
        if CHESS.mover(history[-1]) is Side.FIRST:
            move = white_moves(history)
        else:
            move = move_of(strong, history)
        history.append(CHESS.after(history[-1], move))
    return outcome


def test_8_taking_the_rook_loses_the_game_that_waiting_draws():
    trial, deeper = lessons.POISONED_ROOK.trials
    tree, start = tree_of(trial), trial.start(CHESS)
    assert choice(tree) == "bxa5"
    for *_, last in compared(deeper):
        assert (last.depth, last.move) == (14, tree.report.move)

    shallow = partial(move_of, trial.players[0])

    def waiting(history):
        board = history[-1].board
        return next(move for move in board.legal_moves if board.kings >> move.from_square & 1)

    searcher("chess").forget()
    assert played_out(start, tree.report.move, shallow).winner is Side.SECOND
    assert played_out(start, waiting([start]), waiting).winner is None


def test_9_probcut_saves_nodes_and_singular_extensions_see_further():
    (plain, probcut), (even, singular) = map(compared, lessons.SELECTIVE.trials)
    assert probcut[-1].move == plain[-1].move
    assert probcut[-1].nodes < plain[-1].nodes
    assert singular[-1].depth == even[-1].depth
    assert (even[-1].best.mate, singular[-1].best.mate) == (None, 5)


def test_10_the_book_and_the_tables_answer_without_a_search(monkeypatch, tmp_path):
    monkeypatch.setenv(tables.FOLDER_VARIABLE, str(tmp_path))
    for spec in CHESS.tables(Setup()):
        tables.build(spec, tmp_path, lambda *_: None)
    for trial, source in zip(lessons.KNOWLEDGE.trials, (Source.BOOK, Source.TABLE), strict=True):
        searched, (known,) = compared(trial, depth=4)
        assert searched[-1].nodes > 100
        assert searched[-1].best.mate is None
        assert (known.finding.source, known.nodes) == (source, 0)
    assert known.best.mate > 8


def test_11_chance_nodes_average_21_rolls_and_filters_keep_the_play():
    whole, filtered = map(tree_of, lessons.CHANCE.trials)
    assert all(node.role is Role.CHANCE for node in whole.root.children)
    ways = sorted(round(36 * roll.chance) for roll in whole.root.children[0].children)
    assert ways == [1] * 6 + [2] * 15
    assert choice(whole) == choice(filtered) == "8/5 6/5"
    assert whole.size > 2_000 > filtered.size


def test_12_from_zero_weights_mancala_learns_that_the_store_counts_most():
    *_, last = islice(samuel(load_game("mancala"), seed=1), 8)
    assert last.curves["stones in the store"] > max(last.curves["stones in the pits"], 0)
    assert last.results["zero weights"] >= 0.75
    assert last.replaced >= 1


def test_12_from_zero_weights_chess_learns_the_order_of_the_pieces():
    *_, last = islice(samuel(CHESS, seed=0), 5)
    pawn, knight, bishop, rook, queen, *_ = last.curves.values()
    assert queen > rook > max(knight, bishop)
    assert min(knight, bishop) > pawn > 0
