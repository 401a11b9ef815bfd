"""The badge of a move's grade. Each has a shape and a sign of its own, as well as a colour."""

from pygame import Vector2
from pygame.typing import Point

from engine.play.grading import Grade
from gameui import paint
from gameui.theme import Colour, Type
from gameui.widgets.ui import Ui

INK: Colour = (24, 22, 18)
COLOURS: dict[Grade, Colour] = {
    Grade.FORCED: (168, 164, 157),
    Grade.BEST: (112, 172, 244),
    Grade.GOOD: (168, 204, 244),
    Grade.INACCURACY: (240, 208, 96),
    Grade.MISTAKE: (244, 160, 56),
    Grade.BLUNDER: (244, 104, 80),
}
_SIGNS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
_ICONS = {Grade.FORCED: "arrow-right", Grade.BEST: "star", Grade.GOOD: "check"}
_CORNERS = {
    Grade.MISTAKE: ((0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0)),
    Grade.BLUNDER: ((-0.95, -0.95), (0.95, -0.95), (0.95, 0.95), (-0.95, 0.95)),
}


def shape(ui: Ui, centre: Point, grade: Grade, radius: float, colour: Colour | None = None) -> None:
    """A disc, a diamond for a mistake or a square for a blunder."""
    colour, middle = colour or COLOURS[grade], Vector2(round(centre[0]), round(centre[1]))
    if grade in _CORNERS:
        corners = [middle + Vector2(corner) * ui.px(radius) for corner in _CORNERS[grade]]
        paint.polygon(ui.surface, corners, colour)
    else:
        paint.disc(ui.surface, middle, ui.px(radius), colour)


def badge(ui: Ui, centre: Point, grade: Grade, radius: float = 10) -> None:
    shape(ui, centre, grade, radius)
    if grade in _SIGNS:
        ui.text(_SIGNS[grade], centre, Type.LABEL, INK, "center")
    else:
        ui.icon(_ICONS[grade], centre, INK, radius * 1.3)


def mark(ui: Ui, grade: Grade, centre: Point, on_accent: bool) -> None:
    """In a move list only the errors stand out."""
    if grade in _SIGNS:
        badge(ui, centre, grade, 9)
    else:
        ui.icon(_ICONS[grade], centre, ui.palette.on_accent if on_accent else ui.palette.faint, 12)
