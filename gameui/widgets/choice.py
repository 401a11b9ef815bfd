"""Picking one of a few values: side by side as a choice, or in order along a slider."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame
from pygame import Rect
from pygame.event import Event

from gameui import paint
from gameui.theme import WHITE, Type
from gameui.widgets.layout import inset
from gameui.widgets.ui import Control, Ui

KNOB_RADIUS = 9
TRACK_HEIGHT = 6


def choice[T](
    ui: Ui, key: str, rect: Rect, labels: Mapping[T, str], value: T, choose: Callable[[T], object]
) -> None:
    ui.add(Control(key, rect, typed=partial(_step, list(labels), value, choose)))
    ui.box(rect, ui.palette.control)
    cells = _cells(ui, inset(rect, ui.px(3)), list(labels.values()))
    for cell, (option, label) in zip(cells, labels.items(), strict=True):
        hovered = ui.add(Control(f"{key}: {label}", cell, partial(choose, option), focusable=False))
        if option == value or hovered:
            ui.box(cell, ui.palette.accent if option == value else ui.palette.control_hover, 5)
        ink = ui.palette.on_accent if option == value else ui.palette.text
        ui.text(label, cell.center, Type.LABEL, ink, "center", cell.width - ui.px(4))


def _cells(ui: Ui, rect: Rect, labels: Sequence[str]) -> list[Rect]:
    """Each label gets its own width and an equal share of what is left."""
    widths = [ui.width_of(label, Type.LABEL) for label in labels]
    spare = (rect.width - sum(widths)) / len(labels)
    cells, left = [], float(rect.left)
    for width in widths:
        right = left + width + spare
        cells.append(Rect(round(left), rect.top, round(right) - round(left), rect.height))
        left = right
    return cells


def slider[T](
    ui: Ui, key: str, rect: Rect, stops: Sequence[T], value: T, choose: Callable[[T], object]
) -> None:
    """`value` must be one of two or more `stops`."""
    track = Rect(0, 0, rect.width - 2 * ui.px(KNOB_RADIUS), ui.px(TRACK_HEIGHT))
    track.center = rect.center
    last = len(stops) - 1

    def drag(at: tuple[int, int]) -> None:
        share = pygame.math.clamp((at[0] - track.left) / track.width, 0, 1)
        choose(stops[round(share * last)])

    hovered = ui.add(Control(key, rect, drag=drag, typed=partial(_step, stops, value, choose)))
    filled = Rect(track.topleft, (track.width * stops.index(value) // last, track.height))
    ui.box(track, ui.palette.control_hover)
    ui.box(filled, ui.palette.accent)
    radius = ui.px(KNOB_RADIUS + (hovered or ui.pressed == key))
    paint.disc(ui.surface, filled.midright, radius, ui.palette.accent)
    paint.disc(ui.surface, filled.midright, radius - ui.px(3), WHITE)


def _step[T](options: Sequence[T], value: T, choose: Callable[[T], object], event: Event) -> bool:
    index, last = options.index(value), len(options) - 1
    targets = {
        pygame.K_LEFT: max(index - 1, 0),
        pygame.K_RIGHT: min(index + 1, last),
        pygame.K_HOME: 0,
        pygame.K_END: last,
    }
    if event.type != pygame.KEYDOWN or event.key not in targets:
        return False
    choose(options[targets[event.key]])
    return True
