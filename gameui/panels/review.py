"""A review at a glance: the evaluation over the game, and each side's accuracy, errors and luck."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Rect, Surface

from engine.games.game import Side
from engine.play.grading import ERRORS, Grade, Review, Step
from gameui import paint, wording
from gameui.panels import grades
from gameui.panels.players import swatch
from gameui.theme import Colour, Type, mix
from gameui.widgets.layout import cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Control, Ui

SUMMARY_HEIGHT = 72
COUNT_WIDTH = 50
FIGURE_WIDTH = 64
MARK_RADIUS = 4
MOST_POINTS = 400
PLURALS = {Grade.INACCURACY: "inaccuracies", Grade.MISTAKE: "mistakes", Grade.BLUNDER: "blunders"}

Colours = tuple[Colour, Colour]


def graph(
    ui: Ui,
    rect: Rect,
    steps: Mapping[int, Step],
    plies: tuple[int | None, int],
    colours: Colours,
    go: Callable[[int], None],
) -> None:
    """The first side's colour rises with its chances. `plies` are the board's and the last."""
    current, span = plies[0], max(plies[1], 1)
    room = inset(rect, ui.px(MARK_RADIUS + 1))

    def drag(at: tuple[int, int]) -> None:
        go(max(min(round((at[0] - room.left) / room.width * span), plies[1]), 0))

    def place(ply: int, chance: float) -> tuple[float, float]:
        return room.left + room.width * ply / span, room.bottom - room.height * chance

    ui.add(Control("graph", rect, drag=drag, focusable=False))
    ui.box(room, ui.palette.control, 0)
    points = [(ply / span, step.chance) for ply, step in steps.items()]
    if points:
        first = (0.0 if 1 in steps else points[0][0], points[0][1])
        thinned = (first, *points[:: len(points) // MOST_POINTS + 1], (1.0, points[-1][1]))
        lower, upper = (mix(colour, ui.palette.panel, 0.12) for colour in colours)
        ui.surface.blit(_areas(room.size, thinned, lower, upper), room)
    ui.box(Rect(room.left, room.centery, room.width, ui.px(1)), ui.palette.faint, 0)
    ui.box(room, ui.palette.border, 0, outline=1)
    if current is not None:
        left = round(place(current, 0)[0]) - ui.px(1)
        ui.box(Rect(left, rect.top, ui.px(2), rect.height), ui.palette.accent_hover, 0)
    for ply, step in steps.items():
        if step.grade in ERRORS:
            grades.shape(ui, place(ply, step.chance), step.grade, MARK_RADIUS + 1, grades.INK)
            grades.shape(ui, place(ply, step.chance), step.grade, MARK_RADIUS)


def _areas(
    size: tuple[int, int], points: tuple[tuple[float, float], ...], lower: Colour, upper: Colour
) -> Surface:
    image, (width, height) = paint.blank(size), size
    curve = [(x * width, (1 - y) * height) for x, y in points]
    image.fill(upper, Rect(curve[0][0], 0, width, height))
    pygame.draw.polygon(image, lower, [(curve[0][0], height), *curve, (width, height)])
    pygame.draw.aalines(image, mix(lower, upper, 0.5), False, curve)
    return image


def summary(
    ui: Ui, rect: Rect, review: Review, colours: Colours, seek: Callable[[Side, Grade], None]
) -> None:
    """A click on a count seeks the next such move."""
    room, game, record = rect.copy(), review.game, review.record
    heads, names = cut_top(room, ui.px(20)), wording.names(record.names, record.players)
    if game.has_dice:
        _figure(ui, heads, "Luck", Type.SMALL)
    errors = cut_right(heads, ui.px(COUNT_WIDTH) * len(ERRORS))
    ui.text("Errors", errors.center, Type.SMALL, ui.palette.muted, "center")
    _figure(ui, heads, "Accuracy", Type.SMALL)
    for side in Side:
        row, found = cut_top(room, (rect.height - heads.height) // 2), review.summary(side)
        if found.luck is not None:
            _figure(ui, row, wording.signed(found.luck, 2), Type.BODY)
        for grade in reversed(ERRORS):
            cell, count = cut_right(row, ui.px(COUNT_WIDTH)), found.counts.get(grade, 0)
            tip = wording.plural(count, grade, PLURALS[grade])
            key = f"{side.name.title()}: {grade}"
            if ui.add(Control(key, cell, partial(seek, side, grade), tip=tip, focusable=False)):
                ui.box(cell, ui.palette.control, 5)
            grades.badge(ui, (cell.left + ui.px(16), cell.centery), grade, 9)
            ink = ui.palette.text if count else ui.palette.faint
            ui.text(str(count), (cell.left + ui.px(30), cell.centery), Type.LABEL, ink)
        _figure(ui, row, "–" if found.accuracy is None else f"{found.accuracy:.0f}%", Type.STRONG)
        swatch(ui, cut_left(row, ui.px(16), ui.px(8)).center, colours[side], 7)
        name = names[side] or game.side_names[side]
        ui.text(name, row.midleft, width=row.width)


def _figure(ui: Ui, row: Rect, text: str, style: Type) -> None:
    ink = ui.palette.muted if style is Type.SMALL else ui.palette.text
    ui.text(text, cut_right(row, ui.px(FIGURE_WIDTH)).center, style, ink, "center")
