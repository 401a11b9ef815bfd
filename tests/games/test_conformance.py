"""What every game owes the shared code."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request
from tests.games.playing import random_game

every_game = pytest.mark.parametrize("game", [*map(load_game, GAME_NAMES)], ids=GAME_NAMES)


def undecided_history(game, seed):
    """A game cut off at a position in which there is a choice of moves."""
    history, _ = random_game(game, seed)
    choices = [
        ply
        for ply, position in enumerate(history[:-1])
        if not game.may_roll(position) and len(game.legal_moves(position)) > 1
    ]
    return tuple(history[: choices[len(choices) // 3] + 1])


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_a_random_game_ends_and_every_position_and_move_reloads(game, seed):
    setup = Setup(game.rule_sets[seed % min(len(game.rule_sets), 2)], seed=seed)
    history, moves = random_game(game, seed, setup)
    assert game.outcome(history).reason
    for position, move in zip(history, moves, strict=False):
        assert game.parse_move(position, game.move_text(position, move)) == move
        reloaded = game.position(f"  {game.encode(position)}\r\n", setup)
        assert reloaded == position
        assert hash(reloaded) == hash(position)


@every_game
def test_each_legal_move_has_its_own_text(game):
    position = undecided_history(game, 1)[-1]
    moves = game.legal_moves(position)
    assert len({game.move_text(position, move) for move in moves}) == len(moves)


@every_game
def test_every_evaluation_gives_playable_lines_best_first(game):
    history = undecided_history(game, 2)
    searcher = game.searcher()
    for evaluation in game.evaluations:
        options = Options(evaluation=evaluation, lines=2)
        report = think(searcher, Request(history, Limits(depth=2), options))
        first, second = report.finding.lines
        assert first.moves[0] != second.moves[0]
        assert first.score >= second.score
        assert 0 <= game.winning_chance(second) <= game.winning_chance(first) <= 1
        position = history[-1]
        for move in first.moves:
            assert move in game.legal_moves(position) + game.rolls(position)
            position = game.after(position, move)


@every_game
def test_a_search_stopped_before_it_begins_still_looks_one_ply_ahead(game):
    history = undecided_history(game, 3)
    control = Control()
    control.stop()
    one_ply = think(game.searcher(), Request(history, Limits(depth=1)))
    assert think(game.searcher(), Request(history), control).finding == one_ply.finding


@every_game
def test_a_search_without_limits_ends_when_stopped_with_its_last_finished_depth(game):
    control, reports = Control(), []

    def stop_after_two(report):
        reports.append(report)
        if len(reports) == 2:
            control.stop()

    request = Request(undecided_history(game, 3), options=Options(threads=2))
    report = think(game.searcher(), request, control, stop_after_two)
    assert (report.depth, report.finding) == (2, reports[1].finding)


@every_game
def test_a_node_limit_is_kept_and_repeats_exactly(game):
    request = Request(undecided_history(game, 4), Limits(nodes=3_000))
    searcher = game.searcher()
    first = think(searcher, request)
    searcher.forget()
    second = think(searcher, request)
    assert first.nodes <= 3_000
    assert (first.nodes, first.depth, first.best) == (second.nodes, second.depth, second.best)


@every_game
def test_only_the_moves_asked_for_are_searched(game):
    history = undecided_history(game, 5)
    for move in game.legal_moves(history[-1])[:3]:
        assert think(game.searcher(), Request(history, Limits(2), root_moves=(move,))).move == move


@every_game
def test_a_finished_game_has_no_move(game):
    history, _ = random_game(game, 6)
    assert think(game.searcher(), Request(tuple(history), Limits(depth=2))).move is None


@every_game
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_mistyped_position_is_refused_or_can_be_played(game, data):
    text = game.encode(game.position())
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        typed = data.draw(st.text(text + "-;~²0123456789KQxo", max_size=2))
        text = text[:at] + typed + text[at + data.draw(st.integers(0, 2)) :]
    try:
        position = game.position(text)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
        return
    assert game.position(game.encode(position)) == position
    if game.outcome([position]) is None and not game.may_roll(position):
        game.after(position, random.Random(0).choice(game.legal_moves(position)))
