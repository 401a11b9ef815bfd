"""Who stands better: as a bar beside the board, and as curves over the game."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pygame
from pygame import Rect

from engine.games.game import AnyGame
from gameui import paint
from gameui.playing.thought import EVEN
from gameui.theme import Colour, Type
from gameui.widgets.layout import inset
from gameui.widgets.ui import Control, Ui

SETTLE_SECONDS = 0.12
NEAR_ENOUGH = 0.001
SHORTEST_GRAPH = 20
MOST_POINTS = 120
CORNER = 4


def bar_tip(game: AnyGame, score: str) -> str:
    return f"{score} for {game.side_names[0]}" if score else "No evaluation yet"


class EvaluationBar:
    """Glides to each new value."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._from = self._to = EVEN
        self._since = now()

    def aim(self, chance: float, glide: bool) -> None:
        if chance != self._to:
            self._from = self.share if glide else chance
            self._to, self._since = chance, self._now()

    @property
    def share(self) -> float:
        gap = (self._from - self._to) * math.exp((self._since - self._now()) / SETTLE_SECONDS)
        return self._to + gap if abs(gap) > NEAR_ENOUGH else self._to

    def draw(
        self, ui: Ui, rect: Rect, colours: tuple[Colour, Colour], flipped: bool, tip: str
    ) -> None:
        """Each side's colour grows from its own end of the board."""
        ui.add(Control("evaluation bar", rect, tip=tip, focusable=False))
        lower, upper = reversed(colours) if flipped else colours
        height = round(rect.height * (1 - self.share if flipped else self.share))
        ui.box(rect, upper, CORNER)
        ui.surface.set_clip(Rect(rect.left, rect.bottom - height, rect.width, height))
        ui.box(rect, lower, CORNER)
        ui.surface.set_clip(None)
        ui.box(Rect(rect.left, rect.centery - ui.px(1), rect.width, ui.px(2)), ui.palette.faint, 0)
        ui.box(rect, ui.palette.border, CORNER, outline=1)


@dataclass(frozen=True, slots=True)
class Curve:
    """Each point is a ply and the first side's expected result there."""

    points: Sequence[tuple[int, float]]
    colour: Colour
    square: bool = False
    """The shape of its mark, for those who cannot tell the colours apart."""


def mark(ui: Ui, centre: tuple[float, float], colour: Colour, square: bool) -> None:
    if square:
        rect = Rect(0, 0, ui.px(9), ui.px(9))
        rect.center = (round(centre[0]), round(centre[1]))
        ui.box(rect, colour, 1)
    else:
        paint.disc(ui.surface, centre, ui.px(5), colour)


def graph(
    ui: Ui,
    rect: Rect,
    curves: Sequence[Curve],
    side_names: tuple[str, str],
    plies: tuple[int, int],
    go: Callable[[int], None],
) -> None:
    """`plies` are the one on the board and the last. A click or a drag goes to a ply."""
    ui.box(rect, ui.palette.panel)
    room = inset(rect, ui.px(12), ui.px(8))
    span = max(plies[1], SHORTEST_GRAPH)

    def drag(at: tuple[int, int]) -> None:
        go(round((at[0] - room.left) / room.width * span))

    ui.add(
        Control(
            "graph", room, drag=drag, tip="Each engine’s evaluation, move by move", focusable=False
        )
    )
    ui.box(Rect(room.left, room.centery, room.width, ui.px(1)), ui.palette.faint, 0)
    ui.text(f"{side_names[0]} is better", room.topleft, Type.SMALL, ui.palette.muted, "topleft")
    ui.text(
        f"{side_names[1]} is better", room.bottomleft, Type.SMALL, ui.palette.muted, "bottomleft"
    )
    cursor = room.left + room.width * plies[0] // span
    ui.box(Rect(cursor, room.top, ui.px(1), room.height), ui.palette.muted, 0)
    between_labels = inset(room, 0, ui.theme.font(Type.SMALL).get_height())
    for curve in curves:
        _draw_curve(ui, between_labels, curve, span)


def _draw_curve(ui: Ui, room: Rect, curve: Curve, span: int) -> None:
    stride = len(curve.points) // MOST_POINTS + 1
    points = [
        (room.left + room.width * ply / span, room.bottom - room.height * chance)
        for ply, chance in curve.points[::-stride]
    ]
    if len(points) > 1:
        # These change at every move, so they would only crowd the cache of sprites.
        for down in range(ui.px(2)):
            pygame.draw.aalines(ui.surface, curve.colour, False, [(x, y + down) for x, y in points])
    if points:
        mark(ui, points[0], curve.colour, curve.square)
