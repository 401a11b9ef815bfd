"""Turns any legal move into the clicks that make it, for tests of a board or the whole window."""

from functools import singledispatch

import pygame
from pygame.event import Event

from engine.games.backgammon import moves as backgammon
from engine.games.chess.movement import PROMOTIONS
from engine.games.mancala.position import hole
from gameui.boards.backgammon import geometry as table
from gameui.boards.backgammon.controls import own_half
from gameui.boards.backgammon.view import BackgammonView
from gameui.boards.chess.view import ChessView
from gameui.boards.mancala import geometry as plank
from gameui.boards.mancala.view import MancalaView
from gameui.boards.tictactoe.view import TicTacToeView
from gameui.boards.view import Play, Roll


def clicks(view, move):
    """Where to click, in surface pixels, to make a legal move; `Roll()` throws the dice.

    The view must have been drawn, be at rest, and hold no half-made move.
    """
    return [pixel(point) for point in _points(view, move)]


def click_events(point, button=pygame.BUTTON_LEFT):
    """The pointer arrives, and a button goes down and up."""
    return [
        motion_event(point),
        Event(pygame.MOUSEBUTTONDOWN, pos=pixel(point), button=button),
        Event(pygame.MOUSEBUTTONUP, pos=pixel(point), button=button),
    ]


def motion_event(point):
    return Event(pygame.MOUSEMOTION, pos=pixel(point), rel=(0, 0), buttons=(0, 0, 0))


def pixel(point):
    return int(point[0]), int(point[1])


def place_point(view, place):
    """The foot of a backgammon point, the bar or the tray, as the side on roll counts."""
    return view.board.pixel(table.slot(view.scene.position.roller, place, 0))


@singledispatch
def _points(view, move):
    raise TypeError(f"no clicks are known for {type(view).__name__}")


@_points.register(TicTacToeView)
def _(view, move):
    return [view.area(move).center]


@_points.register(MancalaView)
def _(view, move):
    return [view.board.pixel(plank.centre(hole(view.scene.position.mover, move - 1)))]


@_points.register(ChessView)
def _(view, move):
    squares = [move.from_square, move.to_square]
    if move.promotion:
        inwards = 8 if move.to_square < move.from_square else -8
        squares.append(move.to_square + inwards * PROMOTIONS.index(move.promotion))
    return map(view.squares.centre, squares)


@_points.register(BackgammonView)
def _(view, move):
    if isinstance(move, backgammon.Play):
        places = [place for step in move.steps for place in (step.source, step.target)]
        dice = own_half(view.scene.position.roller, view.scene.flipped)
        return [*(place_point(view, place) for place in places), view.board.pixel(dice)]
    intent = Roll() if isinstance(move, Roll | backgammon.Roll) else Play(move)
    (button,) = (control for control in view.controls if control.intent == intent)
    return [button.area(view.board).center]
