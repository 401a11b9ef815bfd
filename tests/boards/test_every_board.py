"""What holds for all four boards."""

import random

import pygame
import pytest
from pygame import Rect
from pygame.event import Event

from engine.games import GAME_NAMES
from gameui.boards.view import INSTANT, Play, Roll
from tests.boards.clicks import click_events, clicks, motion_event
from tests.boards.table import BACKDROP, Table

VARIANTS = [
    *((name, "standard") for name in GAME_NAMES),
    ("mancala", "empty-capture"),
    ("backgammon", "match-3"),
]
MOST_PLIES = 250
every_game = pytest.mark.parametrize("name", GAME_NAMES)


def under_way(name, **look):
    """A table at which a person has a choice of moves."""
    return Table(name, moves="31" if name == "backgammon" else "", **look)


def random_move(table, chance):
    scene = table.scene()
    if scene.may_roll and (not scene.legal or chance.random() < 0.9):
        return table.game.roll(table.position, chance)
    return chance.choice(scene.legal)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(("name", "rules"), VARIANTS)
def test_a_random_game_is_played_by_clicks(name, rules, turned):
    table, chance = Table(name, rules=rules, flipped=turned, mirrored=turned), random.Random(turned)
    while table.scene().outcome is None and len(table.history) < MOST_PLIES:
        move = random_move(table, chance)
        assert table.click_move(move) == [Roll() if table.game.is_roll(move) else Play(move)]
        table.play(move)
        table.now += chance.random() / 2
        table.draw()
        table.settle()
    assert len(table.history) > 5


@every_game
def test_wild_input_only_ever_yields_legal_intents(name):
    table = Table(name, rules="money" if name == "backgammon" else "standard")
    chance = random.Random(3)
    keys = ["UP", "BACKSPACE", *["DOWN", "RETURN"] * 3, *"wasdqt1234569"]
    made = 0
    for _ in range(2500):
        at = chance.randrange(-20, 660), chance.randrange(-20, 600)
        if chance.random() < 0.5:
            intents = table.keys(chance.choice(keys))
        else:
            intents = table.send([chance.choice(click_events(at, chance.choice((1, 1, 1, 2, 3))))])
        for intent in intents:
            scene, made = table.scene(), made + 1
            assert scene.may_roll if intent == Roll() else intent.move in scene.legal
            table.play(table.game.roll(table.position, chance) if intent == Roll() else intent.move)
        table.now += chance.random() / 8
        if chance.random() < 0.1:
            table.draw()
    assert made >= 5


@every_game
def test_nothing_is_reported_while_no_person_may_move(name):
    table = under_way(name)
    points = clicks(table.view, table.scene().legal[0])
    table.show(legal=())
    assert table.click(*points) + table.keys("DOWN RETURN DOWN RETURN 1 5") == []


@every_game
def test_a_game_can_be_played_with_down_and_enter_alone(name):
    table, chance = Table(name), random.Random(1)
    for _ in range(5):
        intents = next(filter(None, (table.keys(key) for key in ["DOWN", "RETURN"] * 12)))
        table.play(
            table.game.roll(table.position, chance) if intents == [Roll()] else intents[0].move
        )
        table.settle()
    assert len(set(table.history)) == 6


@every_game
def test_the_screens_keys_and_shortcuts_are_left_alone(name):
    table = under_way(name)
    before = table.pixels()
    assert table.keys("LEFT RIGHT HOME END f h SPACE ESCAPE TAB QUESTION") == []
    assert table.keys("s d 1 DOWN RETURN", pygame.KMOD_LCTRL) == []
    assert table.pixels() == before


@every_game
def test_a_move_animates_and_ends_as_the_still_position(name):
    table, still = under_way(name), under_way(name)
    move = table.scene().legal[0]
    table.play(move)
    still.play(move)
    still.view.finish()
    table.now += 0.1
    assert table.view.animating
    assert not still.view.animating
    assert table.pixels() != still.pixels()
    table.settle()
    assert table.view.needs_draw
    assert table.pixels() == still.pixels()
    assert not table.view.needs_draw


@every_game
def test_speed_scales_time_and_reduced_motion_is_instant(name):
    slow, fast, instant = (under_way(name) for _ in range(3))
    fast.view.speed, instant.view.speed = 4, INSTANT
    for table in (slow, fast, instant):
        table.play(table.scene().legal[0])
    slow.now, fast.now = 0.125, 0.125 / 4
    assert slow.pixels() == fast.pixels()
    assert not instant.view.animating


@every_game
def test_another_position_ends_the_animation_but_a_new_best_move_does_not(name):
    table = under_way(name)
    start = table.scene()
    table.play(start.legal[0])
    table.show(best=next(iter(table.scene().legal), None), flipped=True)
    assert table.view.animating
    table.view.show(start)
    assert not table.view.animating


@every_game
def test_an_idle_board_asks_for_no_frames(name):
    table = under_way(name)
    table.show()
    table.send([motion_event((2, 2)), motion_event((3, 3)), Event(pygame.WINDOWLEAVE)])
    assert not table.view.needs_draw


@every_game
def test_the_best_move_is_marked(name):
    table = under_way(name)
    looks = {table.pixels()}
    for move in table.scene().legal[:3]:
        table.show(best=move)
        looks.add(table.pixels())
    assert len(looks) == 4


@every_game
@pytest.mark.parametrize("size", [(1, 1), (9, 40), (48, 48), (300, 90), (1700, 1300)])
def test_a_board_and_its_picture_fit_any_room(name, size):
    room = Rect((30, 30), size)
    table = under_way(name, room=room)
    table.show(best=table.scene().legal[0])
    surface, board = table.draw(), table.view.rect
    assert room.contains(board)
    assert board.width == room.width or board.height == room.height
    assert surface.get_at(board.center)[:3] != BACKDROP
    assert surface.get_at((board.right + 15, board.centery))[:3] == BACKDROP
    assert table.view.picture(table.scene(), size).size == board.size
