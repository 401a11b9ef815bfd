import random

import pytest

from engine.errors import InputError
from engine.games import GAME_NAMES
from engine.games.game import Outcome, Side
from engine.play.clock import parse_time_control
from engine.play.job import Fault, PlayerError
from engine.play.record import Evaluation, TimeControl
from engine.play.table import Table
from engine.search.report import Finding, Line, Report
from tests.play.tables import Time, new_table, play

BLITZ = TimeControl(60, 2)


def step(table, chance):
    if table.is_automatic:
        table.advance()
    else:
        table.play(chance.choice(table.legal_moves))


def report(table, text, score=0.0, mate=None):
    line = Line((table.game.parse_move(table.position, text),), score, mate)
    return Report(Finding((line,)), depth=3, nodes=1, seconds=0.0)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_resumed_game_goes_on_as_the_first_would(name):
    table = new_table(name, "human", "depth=2", dice_seed=5)
    chance = random.Random(1)
    for _ in range(4):
        step(table, chance)
    resumed = Table(table.record)
    for each in (table, resumed):
        chance = random.Random(2)
        while each.outcome is None:
            step(each, chance)
    assert resumed.record == table.record
    assert resumed.players == table.players


def test_an_illegal_move_changes_nothing():
    table = new_table("tictactoe")
    centre = table.game.parse_move(table.position, "b2")
    answer = report(table, "b2")
    table.play(centre)
    with pytest.raises(InputError, match="not legal"):
        table.play(centre)
    with pytest.raises(PlayerError) as error:
        table.obey(answer)
    assert error.value.fault is Fault.ILLEGAL
    assert table.moves == (centre,)


def test_the_clock_starts_once_both_have_moved_and_adds_its_increment():
    now = Time()
    table = new_table("chess", now=now, time_control=BLITZ)
    for seconds, move in [(100, "e4"), (100, "e5"), (5, "Nf3"), (10, "Nc6")]:
        now.seconds += seconds
        play(table, move)
    assert [ply.clock for ply in table.record.plies] == [60, 60, 57, 52]
    now.seconds += 7
    assert table.record.clocks == (50, 52)
    table.pause()
    now.seconds += 1000
    assert not table.check_flag()
    assert Table(table.record, now).clock.left(Side.FIRST) == 50


def test_an_extra_turn_does_not_start_the_clock():
    table = new_table("mancala", time_control=BLITZ)
    play(table, "3", "1")
    assert table.clock.running is None


@pytest.mark.parametrize(
    ("start", "winner"),
    [("4k3/7p/8/8/8/8/8/R3K3 w - - 0 1", Side.SECOND), ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", None)],
)
def test_a_fallen_flag_loses_unless_the_opponent_cannot_win(start, winner):
    now = Time()
    table = new_table("chess", start=start, now=now, time_control=BLITZ)
    play(table, "Ra2", "Kd8")
    now.seconds = 61
    play(table, "Ra3")
    assert (table.outcome.winner, len(table.moves)) == (winner, 2)
    table.drop_clock()
    play(table, "Ra3")
    assert (table.outcome, table.record.time_control) == (None, None)


def test_a_take_back_returns_to_the_persons_turn_and_time():
    now = Time()
    table = new_table("chess", "human", "depth=1", now=now, time_control=BLITZ)
    for move in ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6"]:
        now.seconds += 10
        play(table, move)
    table.resign(Side.FIRST)
    assert table.outcome == Outcome(Side.SECOND, "resignation")
    table.take_back()
    assert [ply.move for ply in table.record.plies] == ["e4", "e5", "Nf3", "Nc6"]
    assert (table.outcome, table.record.clocks, table.record.helped) == (None, (52, 52), True)


def test_a_strict_game_has_no_take_back():
    table = new_table("tictactoe", strict=True)
    play(table, "b2")
    table.take_back()
    assert (table.can_take_back, len(table.moves)) == (False, 1)


def test_neither_a_take_back_nor_other_moves_change_the_dice():
    def rolls(table, chance):
        while len(table.moves) < 20:
            step(table, chance)
        return [move for move in table.moves if table.game.is_roll(move)]

    table = new_table("backgammon", dice_seed=7)
    first = rolls(table, random.Random(1))
    while table.can_take_back:
        table.take_back()
    assert len(table.moves) == 1
    assert rolls(table, random.Random(2)) == first
    assert rolls(new_table("backgammon", dice_seed=8), random.Random(1)) != first


def test_only_a_computer_with_a_choice_gets_a_job():
    table = new_table("tictactoe", "human", "random")
    assert table.job() is None
    play(table, "b2")
    assert table.job().positions == table.positions
    assert new_table("backgammon", "random", "random").job() is None


def test_a_score_is_recorded_for_the_first_side_and_after_the_move():
    table = new_table("chess")
    table.obey(report(table, "e4", 30))
    table.obey(report(table, "e5", 9000, mate=3))
    table.obey(report(table, "a3", -9000, mate=-2))
    assert [ply.evaluation for ply in table.record.plies] == [
        Evaluation(30, None, 3),
        Evaluation(-9000, -2, 3),
        Evaluation(-9000, -2, 3),
    ]


def test_clock_text():
    assert parse_time_control("10+0.1") == TimeControl(10, 0.1)
    assert parse_time_control(" 60 ") == TimeControl(60)
    for text in ["", "0", "-1+1", "1+-1", "5+", "nan", "inf", "1+2+3", "5:00"]:
        with pytest.raises(InputError, match="seconds"):
            parse_time_control(text)
