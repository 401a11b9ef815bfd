import random
from dataclasses import replace

import pygame
import pytest

from engine.games.backgammon.moves import CubeAction
from engine.games.backgammon.rules import BAR, OFF
from engine.games.game import Side
from gameui.boards.backgammon.animation import Hops, tumble
from gameui.boards.view import Play, Roll
from tests.boards.clicks import clicks, place_point
from tests.boards.table import Table

CLOSED_OUT = "XGID=-FD-------------A--bbbbbbD:0:0:1:65:0:0:0:0:10"
ON_THE_BAR = "XGID=-b----E-C---eE---c-e----AA:0:0:1:65:0:0:0:0:10"
BEARING_OFF = "XGID=-BDA-AA-------------bcbcc-:0:0:1:{}:0:0:0:0:10"


class BackgammonTable(Table):
    def __init__(self, *args, **look):
        super().__init__("backgammon", *args, **look)

    def at(self, place):
        return place_point(self.view, place)

    def tap(self, *places):
        return self.click(*map(self.at, places))

    def click_dice(self):
        return self.click(clicks(self.view, self.scene().legal[0])[-1])

    def played(self, text):
        return [Play(self.move(text))]

    @property
    def buttons(self):
        return [control.text for control in self.view.controls]

    def press(self, text):
        control = self.view.controls[self.buttons.index(text)]
        return self.click(control.area(self.view.board).center)


def test_a_turn_waits_for_a_click_on_the_dice():
    table = BackgammonTable(moves="31")
    assert table.tap(8, 5) + table.click_dice() == []
    assert table.tap(6, 5) == []
    assert table.buttons == ["Undo", "Click the dice to confirm"]
    assert table.click_dice() == table.played("8/5 6/5")
    table.play("8/5 6/5")
    assert not table.view.animating


def test_the_dice_can_be_played_in_either_order_or_by_one_drag():
    table = BackgammonTable(moves="31")
    assert table.tap(6, 5, 8, 5) + table.click_dice() == table.played("8/5 6/5")
    table = BackgammonTable(moves="65")
    assert table.drag(table.at(24), table.at(13)) + table.click_dice() == table.played("24/13")


def test_a_second_click_on_a_checker_plays_the_larger_die_that_it_can():
    table = BackgammonTable(moves="65")
    assert table.tap(24, 24, 13, 13) + table.click_dice() == table.played("24/18 13/8")


@pytest.mark.parametrize(
    "undo",
    [
        lambda table: table.press("Undo"),
        lambda table: table.keys("BACKSPACE"),
        lambda table: table.click(table.at(1), button=pygame.BUTTON_RIGHT),
        lambda table: table.view.cancel(),
    ],
)
def test_undo_restores_a_checker_that_was_hit(undo):
    table = BackgammonTable(moves="41,24/20 24/23,31")
    before = table.pixels()
    table.tap(6, 5, 5, 2)
    for _ in range(2):
        undo(table)
        table.now += 0.1
        assert table.pixels() != before
    table.settle()
    table.point((0, 0))
    assert table.pixels() == before
    assert not table.view.cancel()


def test_a_drop_on_a_blocked_point_or_off_the_table_changes_nothing():
    table = BackgammonTable(moves="65")
    table.drag(table.at(24), table.at(19))
    table.drag(table.at(24), (1, 1))
    assert table.buttons == []
    assert not table.view.cancel()


def test_a_checker_on_the_bar_must_enter_first():
    table = BackgammonTable(ON_THE_BAR)
    table.tap(13, 7)
    assert table.buttons == []
    assert table.tap(BAR, 20, 13, 7) + table.click_dice() == table.played("bar/20 13/7")


@pytest.mark.parametrize("dice", ["65", "61", "43", "66", "22"])
def test_every_way_of_bearing_off_can_be_clicked(dice):
    for play in BackgammonTable(BEARING_OFF.format(dice)).scene().legal:
        assert BackgammonTable(BEARING_OFF.format(dice)).click_move(play) == [Play(play)]


def test_a_checker_is_dragged_into_the_tray():
    table = BackgammonTable(BEARING_OFF.format(65), mirrored=True)
    for point in (5, 6):
        table.drag(table.at(point), table.at(OFF))
    assert table.click_dice() == table.played("6/off 5/off")


def test_a_blocked_roll_says_so_and_waits():
    table = BackgammonTable(CLOSED_OUT)
    assert table.buttons == ["No legal move: click to go on"]
    assert table.click_dice() == table.keys("RETURN") == table.played("cannot move")


def test_a_blocked_roll_that_nobody_confirmed_stays_in_view_for_a_while():
    table = BackgammonTable(CLOSED_OUT)
    table.play("cannot move")
    table.now += 0.8
    assert table.view.animating


def test_a_half_made_turn_survives_a_flip_but_not_another_position():
    table = BackgammonTable(moves="31")
    table.tap(8, 5)
    table.show(flipped=True, best=table.move("24/20"))
    assert table.buttons == ["Undo"]
    table.view.show(BackgammonTable(moves="42").scene())
    assert table.buttons == []


def test_the_cube_is_offered_only_when_it_may_be_turned():
    assert BackgammonTable(moves="31,8/5 6/5").buttons == ["Roll"]
    table = BackgammonTable(moves="31,8/5 6/5", rules="match-5")
    assert table.keys("t p RETURN") == [Roll()]
    assert table.press("Double") == table.keys("d") == [Play(CubeAction.DOUBLE)]
    table.play("double")
    assert table.buttons == []
    table.settle()
    assert table.buttons == ["Take", "Pass"]
    assert table.keys("RETURN d t p") == [Play(CubeAction.TAKE), Play(CubeAction.PASS)]
    table.play("pass", animate=False)
    assert table.press("Next game") == [Roll()]


def test_the_cube_and_the_score_are_shown():
    table = BackgammonTable(moves="31", rules="match-5")
    changes = [{}, {"score": (1, 0)}, {"score": (0, 1)}, {"crawford": True}, {"has_cube": False}]
    changes += [{"cube": 2, "cube_owner": side} for side in Side]
    looks = set()
    for change in changes:
        table.show(position=replace(table.position, **change))
        looks.add(table.pixels())
    assert len(looks) == len(changes)


def test_digits_move_the_checker_under_the_cursor():
    table = BackgammonTable(moves="31")
    assert table.keys("UP 2 1 UP 3 RETURN") == table.played("8/5 6/5")


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(("roll", "flipped"), [("31", False), ("13", True)])
def test_the_side_at_the_bottom_has_its_home_there(roll, flipped, mirrored):
    table = BackgammonTable(moves=roll, flipped=flipped, mirrored=mirrored)
    x, y = table.at(1) - table.view.rect.center
    assert y > 0
    assert (x < 0) == mirrored


def test_animated_checkers_are_all_there_and_end_where_the_rules_say():
    table, chance = BackgammonTable(), random.Random(5)
    while table.scene().outcome is None:
        table.play(table.game.roll(table.position, chance))
        before, play = table.position, chance.choice(table.scene().legal)
        table.play(play)
        hops = Hops(before, play.steps)
        for tenth in range(50):
            counts = hops.counts(tenth / 10)
            assert min(map(min, counts)) >= 0
            assert sum(map(sum, counts)) + len(list(hops.flying(tenth / 10))) == 30
        assert hops.counts(hops.seconds) == [list(table.position.checkers(side)) for side in Side]


def test_a_die_tumbles_and_comes_to_rest_on_its_face():
    for face in range(1, 7):
        assert len({tumble(face, 0, Side.FIRST, step / 20)[0] for step in range(20)}) > 1
        assert tumble(face, 0, Side.FIRST, 1) == (face, (0, 0), 0)
