"""Small things that several of the Lab's views draw."""

from collections.abc import Callable, Mapping
from typing import Any

import pygame
from pygame import Rect, Surface

from gameui import paint, wording
from gameui.boards import load_view
from gameui.boards.view import Scene
from gameui.theme import Type
from gameui.widgets.card import card
from gameui.widgets.choice import slider
from gameui.widgets.layout import centred, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui

GAP = 12
ROW = 34
NOTHING_TO_SEARCH = "The game is over, so there is nothing to search."
_SMALLEST_DRAWN = 150
"""Boards are drawn at least this large, and then shrunk."""


def with_minus(figure: str) -> str:
    return figure.replace("-", "−")


@paint.sprite
def thumbnail(game_name: str, scene: Scene[Any, Any], size: tuple[int, int]) -> Surface:
    view = load_view(game_name)
    fitted = view.fit(Rect((0, 0), size)).size
    if fitted[0] >= _SMALLEST_DRAWN:
        return view.picture(scene, size)
    large = view.picture(scene, (_SMALLEST_DRAWN, _SMALLEST_DRAWN))
    return pygame.transform.smoothscale(large, fitted)


def prose(ui: Ui, room: Rect, words: str, style: Type = Type.SMALL, strong: bool = False) -> None:
    """Cut a paragraph off the top of `room`, if there is room for all of it."""
    height = ui.paragraph_height(words, room.width, style)
    fits = height <= room.height
    place = cut_top(room, height, ui.px(7))
    if fits:
        ui.paragraph(words, place, style, ui.palette.text if strong else ui.palette.muted)


def setting_slider[T](
    ui: Ui, row: Rect, name: str, labels: Mapping[T, str], value: T, choose: Callable[[T], object]
) -> None:
    title = cut_left(row, ui.width_of(name, Type.LABEL), ui.px(8))
    ui.text(name, title.midleft, Type.LABEL, ui.palette.muted)
    ui.text(labels[value], cut_right(row, ui.px(58), ui.px(6)).midleft)
    slider(ui, name, row, list(labels), value, choose)


def depth_slider(
    ui: Ui, row: Rect, deepest: int, depth: int, choose: Callable[[int], object]
) -> None:
    stops = range(1, max(deepest, depth) + 1)
    labels = {each: wording.plural(each, "ply", "plies") for each in stops}
    setting_slider(ui, row, "Depth", labels, depth, choose)


def message(ui: Ui, rect: Rect, words: str) -> None:
    """A card with nothing to show but some words."""
    room = card(ui, rect)
    width = min(ui.width_of(words) + 1, room.width, ui.px(520))
    place = centred(room, width, ui.paragraph_height(words, width))
    ui.paragraph(words, place, colour=ui.palette.muted)
