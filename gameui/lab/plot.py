"""Curves on a pair of axes, each named at its end."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import pygame
from pygame import Rect

from gameui import paint
from gameui.theme import Colour, Type
from gameui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui

TICK_SPACE = (64, 34)
LABEL_HEIGHT = 16
LABEL_REACH = 30
"""A curve that ends further than this from the right edge is named where it ends."""
MOST_DOTS = 40


@dataclass(frozen=True, slots=True)
class Curve:
    """A `guide` is drawn thin, and may leave the plot at its top."""

    name: str
    points: Sequence[tuple[float, float]]
    colour: Colour
    guide: bool = False


@dataclass(frozen=True, slots=True)
class Axis:
    """Ticks fall on multiples of `grain`, if it is given."""

    low: float
    high: float
    text: Callable[[float], str] = "{:g}".format
    grain: float = 0
    name: str = ""

    def ticks(self, most: int) -> list[float]:
        rough = max((self.high - self.low) / max(most, 2), self.grain)
        power = 10 ** math.floor(math.log10(rough))
        step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
        first, last = math.ceil(self.low / step), math.floor(self.high / step + 1e-9)
        return [index * step for index in range(first, last + 1)]

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


def plot(ui: Ui, rect: Rect, title: str, across: Axis, up: Axis, curves: Sequence[Curve]) -> None:
    room, muted = rect.copy(), ui.palette.muted
    ui.text(title, cut_top(room, ui.px(22), ui.px(10)).midleft, Type.LABEL, width=rect.width)
    names = max((ui.width_of(curve.name, Type.SMALL) for curve in curves), default=0)
    cut_right(room, names + ui.px(12))
    cut_left(room, ui.px(42))
    cut_bottom(room, ui.px(20))

    def pixel(x: float, y: float) -> tuple[float, float]:
        return room.left + across.share(x) * room.width, room.bottom - up.share(y) * room.height

    for tick in up.ticks(room.height // ui.px(TICK_SPACE[1])):
        y = round(pixel(0, tick)[1])
        ui.surface.fill(ui.palette.control, (room.left, y, room.width, ui.px(1)))
        ui.text(up.text(tick), (room.left - ui.px(7), y), Type.SMALL, muted, "midright")
    for tick in across.ticks(room.width // ui.px(TICK_SPACE[0])):
        at = (pixel(tick, 0)[0], room.bottom + ui.px(4))
        ui.text(across.text(tick), at, Type.SMALL, muted, "midtop")
    ui.text(across.name, (rect.right, room.bottom + ui.px(4)), Type.SMALL, muted, "topright")
    ends = []
    with paint.clipped(ui.surface, room.inflate(ui.px(10), ui.px(10))):
        for curve in (each for each in curves if each.points):
            points = [pixel(*each) for each in curve.points]
            _draw_curve(ui, curve, points)
            ends.append((_last_in_sight(points, room.top), curve))
    early = [end for end in ends if end[0][0] < room.right - ui.px(LABEL_REACH)]
    for end, curve in early:
        _draw_name(ui, curve, (end[0] + ui.px(3), end[1] + ui.px(1)), "topleft")
    _draw_names(ui, room, [(end[0][1], end[1]) for end in ends if end not in early])


def _last_in_sight(points: Sequence[tuple[float, float]], top: int) -> tuple[float, float]:
    for (left, low), (right, high) in pairwise(points):
        if high < top <= low:
            return left + (right - left) * (low - top) / (low - high), top
    return points[-1]


def _draw_curve(ui: Ui, curve: Curve, points: Sequence[tuple[float, float]]) -> None:
    width = ui.px(1 if curve.guide else 2)
    for start, end in pairwise(points):
        pygame.draw.aaline(ui.surface, curve.colour, start, end, width)
    if not curve.guide:
        for point in points if len(points) <= MOST_DOTS else points[-1:]:
            paint.disc(ui.surface, point, ui.px(3.5), curve.colour)


def _draw_names(ui: Ui, room: Rect, ends: Sequence[tuple[float, Curve]]) -> None:
    """Each as near its curve's end as the others allow."""
    height, lowest = ui.px(LABEL_HEIGHT), -math.inf
    for index, (y, curve) in enumerate(sorted(ends, key=lambda end: end[0])):
        lowest = min(max(y, lowest + height), room.bottom - (len(ends) - index - 0.7) * height)
        _draw_name(ui, curve, (room.right + ui.px(10), lowest), "midleft")


def _draw_name(ui: Ui, curve: Curve, at: tuple[float, float], anchor: paint.Anchor) -> None:
    ui.text(curve.name, at, Type.SMALL, ui.palette.muted if curve.guide else curve.colour, anchor)
