from dataclasses import replace

import numpy as np
import pytest

from engine.cache import write_checked
from engine.games.backgammon.bearoff import ALL_OFF, bearoff_tables, home_boards
from engine.games.backgammon.cube import STATES, cubeful_equities
from engine.games.backgammon.moves import CubeAction
from engine.games.backgammon.position import Position
from engine.games.backgammon.stakes import match_equity, stakes
from engine.games.game import Side
from engine.search.techniques import Technique
from tests.backgammon.boards import analyse, played, position


@pytest.mark.parametrize(
    ("home", "rolls"),
    [
        ((0, 0, 0, 0, 0, 1), 1.25),
        ((2, 2, 2, 3, 3, 3), 8.13892),
        ((0, 0, 0, 3, 5, 7), 10.53905),
        ((15, 0, 0, 0, 0, 0), 6.97959),
        ((0, 0, 0, 0, 0, 15), 12.26619),
    ],
)
def test_bearoff_table_has_the_published_mean_rolls(home, rolls):
    (index,) = np.flatnonzero((home_boards() == home).all(axis=1))
    assert bearoff_tables()[ALL_OFF, index] @ np.arange(32) == pytest.approx(rolls, abs=2e-4)


def test_a_damaged_table_is_built_again(tmp_path, monkeypatch):
    sound = bearoff_tables()
    monkeypatch.setattr("engine.games.backgammon.bearoff.kernel_folder", lambda: tmp_path)
    path = tmp_path / "bearoff.table"
    write_checked(path, sound.data)
    whole = path.read_bytes()
    path.write_bytes(whole[:9000] + b"?" * 400 + whole[9400:])
    assert np.array_equal(bearoff_tables(), sound)
    assert path.read_bytes() == whole


def test_the_search_uses_the_table_unless_told_not_to():
    last_roll = position({5: 1, 2: 1}, {1: 1}, has_cube=False)
    assert analyse(last_roll, 1).best.chances["win"] == pytest.approx(19 / 36)
    without = analyse(last_roll, 1, without=frozenset({Technique.TABLES}))
    assert without.best.chances["win"] != pytest.approx(19 / 36)


@pytest.mark.parametrize(("ours", "theirs"), [({1: 3}, {6: 15}), ({6: 15}, {2: 2})])
def test_the_table_counts_gammons_as_a_search_to_the_end_does(ours, theirs):
    start = position(ours, theirs, has_cube=False)
    played_out = analyse(start, 5, only=frozenset({Technique.TRANSPOSITIONS})).best.chances
    assert analyse(start, 1).best.chances == pytest.approx(played_out, abs=1e-5)
    assert played_out["win_gammon"] + played_out["lose_gammon"] > 0.3


@pytest.mark.parametrize("efficiency", [0, 0.68, 1])
def test_money_equities_equal_janowskis_formulas(efficiency):
    chances = np.array([0.01, 0.09, 0.32, 0.40, 0.16, 0.02])
    win, won, lost = 0.58, (0.40 + 0.32 + 0.06) / 0.58, (0.32 + 0.18 + 0.03) / 0.42
    money, equities = stakes(Position()), np.zeros(STATES)
    cubeful_equities(money.payoffs, money.may_turn, chances, efficiency, equities)
    owning = win * (won + lost + efficiency / 2) - lost
    assert equities[1:3] / 2 == pytest.approx([owning, owning - efficiency / 2], abs=2e-4)


@pytest.mark.parametrize("roller", Side)
@pytest.mark.parametrize(
    ("ours", "wins", "course"),
    [
        ({4: 1, 3: 1}, 17, ()),
        ({5: 1, 2: 1}, 19, (CubeAction.DOUBLE, CubeAction.TAKE)),
        ({5: 1}, 31, (CubeAction.DOUBLE, CubeAction.PASS)),
    ],
)
def test_last_roll_cube_decisions(ours, wins, course, roller):
    start = position(ours, {1: 1}, roller=roller, cube=4, cube_owner=roller)
    report, equity = analyse(start, 2), 2 * wins / 36 - 1
    expected = {"no_double": equity, "double_take": 2 * equity, "double_pass": 1}
    assert report.finding.facts["cube"] == pytest.approx(expected, abs=1e-4)
    assert report.best.moves == course
    answers = analyse(played(start, "double"), 2, lines=2).finding.lines
    assert {line.moves[0]: line.score for line in answers} == pytest.approx(
        {CubeAction.TAKE: -2 * equity, CubeAction.PASS: -1}, abs=1e-4
    )


def test_a_certain_gammon_is_too_good_to_double_and_a_certain_win_is_cashed():
    assert analyse(position({1: 2}, {12: 15}), 2).move is None
    assert analyse(position({1: 2}, {12: 14}), 2).move is CubeAction.DOUBLE


def test_no_cube_advice_without_the_right_to_double():
    strong = position({5: 1}, {1: 1})
    for start in (
        replace(strong, has_cube=False),
        replace(strong, cube=2, cube_owner=Side.SECOND),
        replace(strong, match_length=5, score=(1, 4), crawford=True),
    ):
        assert (analyse(start, 2).move, analyse(start, 2).finding.facts) == (None, {})
    assert analyse(strong, 2, cubeless=True).move is None


def test_the_trailer_doubles_at_once_after_the_crawford_game():
    assert analyse(Position(match_length=5, score=(2, 4)), 2).move is CubeAction.DOUBLE


def test_gammons_do_not_count_when_one_point_wins_the_match():
    start = position({1: 2}, {12: 15}, match_length=5, score=(4, 1), crawford=True)
    assert analyse(start, 2).best.score == pytest.approx(1)


@pytest.mark.parametrize(
    ("away", "their_away", "percent"),
    [(2, 1, 32), (3, 1, 25), (4, 1, 18.5), (3, 2, 40), (4, 2, 33), (5, 3, 35), (7, 2, 16)],
)
def test_match_equities_are_near_those_that_players_learn(away, their_away, percent):
    assert 100 * match_equity(away, their_away) == pytest.approx(percent, abs=1.5)


def test_needing_more_points_is_never_better():
    for their_away in (1, 2, 9, 25):
        chances = [match_equity(away, their_away) for away in range(1, 26)]
        assert chances == sorted(chances, reverse=True)
