import random
import subprocess
import sys
from collections import Counter

import pytest

from engine.games.backgammon.entry import Entry
from engine.games.backgammon.game import GAME
from engine.games.backgammon.identifiers import position_id
from engine.games.backgammon.moves import CubeAction, Step
from engine.games.game import Outcome, Setup, Side
from tests.backgammon.boards import played, plays, position, random_game
from tests.reference import data_rows


def row_position(row):
    return GAME.position(row["position"], Setup(dice="{}{}".format(*row["dice"])))


def test_legal_plays_equal_the_reference_and_read_back():
    for row in data_rows("backgammon/legal.jsonl"):
        start = row_position(row)
        moves = [move for move in GAME.legal_moves(start) if not GAME.is_pass(move)]
        assert sorted(position_id(GAME.after(start, move)) for move in moves) == row["results"]
        for move in moves[:: len(moves) // 4 + 1]:
            assert GAME.parse_move(start, GAME.move_text(start, move)) == move


def finished_plays(entry):
    steps = entry.next_steps()
    if not steps:
        return {entry.play}
    assert entry.play is None
    return set().union(*(finished_plays(entry.then(step)) for step in steps))


def test_steps_lead_to_every_legal_play_and_to_no_dead_end():
    for row in data_rows("backgammon/legal.jsonl")[::3]:
        if len(row["results"]) < 12:
            start = row_position(row)
            assert finished_plays(Entry(start)) == set(GAME.legal_moves(start))


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "expected"),
    [
        pytest.param({25: 1, 8: 1}, {6: 2}, (6, 1), {"bar/18", "bar/24 8/2"}, id="bar first"),
        pytest.param({25: 2, 8: 1}, {6: 2}, (6, 1), {"bar/24"}, id="one of two enters"),
        pytest.param({25: 1, 8: 1}, {6: 2, 1: 2}, (6, 1), {"cannot move"}, id="shut out"),
        pytest.param({24: 1}, {12: 2}, (6, 5), {"24/18"}, id="only one die: the larger"),
        pytest.param({24: 1}, {12: 2, 7: 2}, (6, 5), {"24/19"}, id="only the smaller die"),
        pytest.param({24: 1, 7: 1}, {12: 2, 6: 2}, (6, 5), {"24/18 7/2"}, id="both if possible"),
        pytest.param({24: 1}, {13: 2}, (4, 4), {"24/16"}, id="double partly blocked"),
        pytest.param({13: 1}, {15: 1}, (3, 1), {"13/9", "13/10*/9"}, id="hit on the way"),
        pytest.param({7: 1, 1: 1}, {1: 1, 19: 2}, (2, 1), {"7/4", "7/5 1/off"}, id="home first"),
        pytest.param({4: 1, 2: 2}, {1: 1}, (6, 5), {"4/off 2/off"}, id="large die, last checker"),
        pytest.param({6: 1, 2: 1}, {24: 2}, (5, 5), {"cannot move"}, id="no overshoot from below"),
        pytest.param({3: 4}, {1: 1}, (3, 3), {"3/off(4)"}, id="double bears off four"),
    ],
)
def test_rule_corner(ours, theirs, dice, expected):
    assert plays(position(ours, theirs, dice)) == expected


def test_a_hit_checker_goes_to_the_bar():
    after = played(position({13: 1}, {15: 1}, (3, 1)), "13/10*/9")
    assert after.checkers(Side.SECOND)[25] == 1
    assert (after.pips(Side.FIRST), after.pips(Side.SECOND)) == (9, 25)


@pytest.mark.parametrize(
    ("theirs", "reason", "points"),
    [
        ({24: 14}, "bearing off", 2),
        ({18: 15}, "a gammon", 4),
        ({6: 14, 19: 1}, "a backgammon", 6),
        ({6: 14, 25: 1}, "a backgammon", 6),
    ],
)
def test_a_win_counts_its_level_times_the_cube(theirs, reason, points):
    end = played(position({2: 1}, theirs, (6, 5), cube=2, cube_owner=Side.FIRST), "2/off")
    assert GAME.outcome([end]) == Outcome(Side.FIRST, reason, points)
    assert not GAME.legal_moves(end)
    assert not GAME.may_roll(end)


def test_the_opening_roll_picks_the_starter_and_is_never_a_double():
    start, dice = GAME.position(), random.Random(1)
    assert played(start, "31").mover is Side.FIRST
    assert played(start, "13").mover is Side.SECOND
    rolls = {GAME.move_text(start, GAME.roll(start, dice)) for _ in range(600)}
    assert rolls == {f"{a}{b}" for a in range(1, 7) for b in range(1, 7) if a != b}


def test_a_double_comes_half_as_often_as_another_roll():
    now, dice = position({6: 1}, {6: 1}), random.Random(1)
    counts = Counter(GAME.roll(now, dice).dice for _ in range(18_000))
    assert len(counts) == 21
    for (high, low), count in counts.items():
        assert count == pytest.approx(500 if high == low else 1000, rel=0.15)


def test_the_standard_game_has_no_cube():
    assert GAME.legal_moves(played(GAME.position(), "31", "8/5 6/5")) == ()


def test_the_taker_owns_the_cube():
    doubled = played(GAME.position(setup=Setup("money")), "31", "8/5 6/5", "double")
    assert (doubled.mover, plays(doubled)) == (Side.FIRST, {"take", "pass"})
    assert GAME.outcome([played(doubled, "pass")]) == Outcome(Side.SECOND, "a passed double", 1)
    taken = played(doubled, "take")
    assert (taken.mover, taken.cube, plays(taken)) == (Side.SECOND, 2, set())
    assert plays(played(taken, "31", "8/5 6/5")) == {"double"}


def test_a_match_has_one_crawford_game_and_ends_at_its_length():
    opening = ("31", "8/5 6/5")
    now = played(GAME.position(setup=Setup("match-3")), *opening, "Black resigns a gammon")
    assert (now.score, GAME.outcome([now])) == ((2, 0), None)
    now = played(now, *opening)
    assert now.crawford
    assert GAME.legal_moves(now) == ()
    now = played(now, "White resigns", *opening)
    assert GAME.legal_moves(now) == (CubeAction.DOUBLE,)
    now = played(now, "double", "pass", *opening)
    assert (now.score, now.crawford) == ((2, 2), False)
    assert GAME.outcome([played(now, "Black resigns")]) == Outcome(Side.FIRST, "3 to 2")


@pytest.mark.parametrize("rules", ["standard", "money", "match-4"])
def test_every_position_and_move_of_random_games_reads_back(rules):
    for seed in range(4):
        for now, move in random_game(seed, rules):
            assert GAME.parse_move(now, GAME.move_text(now, move)) == move
            after = GAME.after(now, move)
            assert GAME.position(GAME.encode(after)) == after


def test_a_dragged_checker_avoids_a_needless_hit():
    routes = Entry(position({13: 1}, {15: 1}, (3, 1))).routes(13)
    assert routes == {
        10: (Step(13, 3, hits=True),),
        12: (Step(13, 1),),
        9: (Step(13, 1), Step(12, 3)),
    }


def test_the_rules_load_without_numba():
    code = "import sys, engine.games.backgammon.game; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
