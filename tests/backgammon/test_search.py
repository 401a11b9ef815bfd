import functools
import random
from collections import Counter
from dataclasses import replace

import pytest

from engine.compiled import kernel, new
from engine.games.backgammon.game import GAME
from engine.games.backgammon.identifiers import position_id
from engine.games.backgammon.moves import Play, Roll
from engine.games.backgammon.position import Position
from engine.games.backgammon.searcher import put_slot
from engine.games.backgammon.stack import ROLLS, BoardStack
from engine.games.game import Setup, Side
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request
from engine.search.techniques import parse_techniques
from tests.backgammon.boards import analyse, played, position, random_game, searcher
from tests.reference import data_rows

OPENING = played(GAME.position(), "62")
LAST_CONTACT = position({9: 1, 3: 1}, {20: 1, 4: 1}, (2, 1), has_cube=False)
SHUT_OUT = position({25: 1, 8: 1}, {6: 2, 1: 2}, (6, 1), has_cube=False)
EXACT_SETS = ["minimax", "star", "star ordering deepening", "star ordering transpositions"]


def only(names):
    return parse_techniques(names.split())


@functools.cache
def plain(now, depth):
    """Expectiminimax as the textbook has it, for the side on roll."""
    if ended := GAME.outcome([now]):
        return -ended.points
    if now.dice is not None:
        return max(-plain(GAME.after(now, play), depth - 1) for play in GAME.legal_moves(now))
    if depth == 0:
        return analyse(now, 1, evaluation="simple", only=frozenset()).best.score
    rolls = [Roll(first, second) for first in range(1, 7) for second in range(1, 7)]
    return sum(plain(GAME.after(now, roll), depth) for roll in rolls) / 36


@kernel
def expand(stack, roll):
    return stack.expand(0, roll, 1)


def test_compiled_plays_equal_the_reference():
    stack = new(BoardStack)
    for row in data_rows("backgammon/legal.jsonl"):
        put_slot(stack, (GAME.position(row["position"]).board, Side.FIRST))
        boards = stack.boards[1 : expand(stack, ROLLS.index(tuple(row["dice"]))), :26].tolist()
        results = sorted(position_id(Position(tuple(board))) for board in boards)
        assert results == row["results"] or (len(results), row["results"]) == (1, [])


@pytest.mark.parametrize("techniques", EXACT_SETS)
@pytest.mark.parametrize(
    ("start", "depth"),
    [
        (replace(OPENING, dice=(6, 5)), 2),
        (LAST_CONTACT, 3),
        (replace(LAST_CONTACT, roller=Side.SECOND), 3),
        (position({6: 2, 2: 1}, {5: 2, 3: 1}, (3, 1), has_cube=False), 4),
        (SHUT_OUT, 2),
    ],
)
def test_exact_techniques_give_the_plain_value(start, depth, techniques):
    report = analyse(start, depth, evaluation="simple", only=only(techniques), lines=2)
    values = [-plain(GAME.after(start, play), depth - 1) for play in GAME.legal_moves(start)]
    assert report.depth == depth
    scores = [line.score for line in report.finding.lines]
    assert scores == pytest.approx(sorted(values, reverse=True)[:2], abs=1e-5)


def test_before_the_roll_depth_one_is_the_position_itself():
    start = replace(LAST_CONTACT, dice=None)
    assert analyse(start, 1).nodes <= 2
    report = analyse(start, 3, evaluation="simple", only=only("star ordering"))
    assert report.move is None
    assert report.best.score == pytest.approx(plain(start, 2), abs=1e-5)


def test_plain_search_counts_every_position_once():
    results = [GAME.after(LAST_CONTACT, play) for play in GAME.legal_moves(LAST_CONTACT)]
    rolled = [GAME.after(result, Roll(*dice)) for result in results for dice in ROLLS]
    leaves = sum(len(GAME.legal_moves(each)) for each in rolled)
    assert analyse(LAST_CONTACT, 2, only=frozenset()).nodes == 1 + len(results + rolled) + leaves


def test_star_and_filters_each_save_nodes():
    start = replace(OPENING, dice=(6, 5))
    nodes = {
        names: analyse(start, 3, evaluation="simple", only=only(f"deepening {names}")).nodes
        for names in ("minimax", "ordering star", "filters")
    }
    assert nodes["minimax"] > 2 * nodes["ordering star"]
    assert nodes["minimax"] > 10 * nodes["filters"]


@pytest.mark.parametrize(
    "change",
    [{"threads": 3}, *({"without": only(n)} for n in ("star", "deepening", "transpositions"))],
)
def test_the_filtered_result_does_not_depend_on_exact_techniques_or_threads(change):
    for now, _ in list(random_game(3))[1:30:6]:
        usual, changed = analyse(now, 3).best, analyse(now, 3, **change).best
        assert changed.score == pytest.approx(usual.score, abs=1e-6)


def test_lines_are_ranked_and_go_on_with_a_roll_and_its_best_reply():
    lines = analyse(OPENING, 2, lines=5).finding.lines
    assert len({line.moves[0] for line in lines}) == 5
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    for line in lines:
        play, roll, reply = line.moves
        rolled = GAME.after(GAME.after(OPENING, play), roll)
        assert roll.first != roll.second
        assert reply == analyse(rolled, 1, without=only("filters")).move
        wins = line.chances["win"] + line.chances["win_gammon"] + line.chances["win_backgammon"]
        losses = line.chances["lose_gammon"] + line.chances["lose_backgammon"]
        assert line.score == pytest.approx(wins - (1 - line.chances["win"]) - losses, abs=1e-5)


def test_root_moves_are_all_scored_however_poor():
    ranked = [line.moves[0] for line in analyse(OPENING, 1, lines=99).finding.lines]
    chosen = (ranked[0], ranked[-1])
    lines = analyse(OPENING, 3, root_moves=chosen, lines=2).finding.lines
    assert tuple(line.moves[0] for line in lines) == chosen


@pytest.mark.parametrize("nodes", [1, 2, 30, 5000])
def test_a_node_limit_is_kept_and_leaves_a_legal_move(nodes):
    report = analyse(OPENING, nodes=nodes, threads=2)
    assert report.nodes == nodes
    assert report.move in GAME.legal_moves(OPENING)
    assert report.finding == analyse(OPENING, nodes=nodes).finding


def test_a_stopped_search_answers_with_its_deepest_result():
    control, depths = Control(), []

    def stop_after_two(report):
        depths.append(report.depth)
        if report.depth == 2:
            control.stop()

    report = think(searcher(), Request((OPENING,), Limits(), Options()), control, stop_after_two)
    assert (depths, report.move) == ([1, 2], analyse(OPENING, 2).move)


def test_blocked_finished_and_unstarted_games():
    assert analyse(SHUT_OUT, 2).move == Play(())
    assert analyse(GAME.position(), 2).best.score == 0
    last_roll = position({2: 1}, {18: 15}, (6, 5))
    assert (analyse(last_roll, 3).best.score, analyse(last_roll, 3).finding.proved) == (2, True)
    over = analyse(played(last_roll, "2/off"), 2)
    assert (over.move, over.best.score, over.best.chances["lose_gammon"]) == (None, -2, 1)


def test_the_engine_plays_a_whole_match():
    dice, now, moves = random.Random(5), GAME.position(setup=Setup("match-5")), Counter()
    while not GAME.outcome([now]):
        move = analyse(now, 1).move or GAME.roll(now, dice)
        assert GAME.is_roll(move) or move in GAME.legal_moves(now)
        moves[GAME.move_text(now, move)] += 1
        now = GAME.after(now, move)
    assert moves["double"] == moves["take"] + moves["pass"] > 0
