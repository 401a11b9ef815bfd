"""Draws the table and its checkers, with the marks on them."""

from collections.abc import Iterable
from dataclasses import dataclass

from pygame import Surface
from pygame.typing import Point

from engine.games.backgammon.moves import Step
from engine.games.backgammon.position import Position
from engine.games.backgammon.rules import BAR, CHECKERS, OFF
from engine.games.game import Side
from gameui import paint
from gameui.boards import materials
from gameui.boards.backgammon import art, geometry
from gameui.boards.backgammon.animation import Counts, Hops
from gameui.boards.backgammon.hand import Route
from gameui.boards.frame import Frame
from gameui.theme import WHITE, Colour, faded

LAST_MOVE: Colour = (232, 140, 30)
RADIUS = geometry.CHECKER / 2


@dataclass(frozen=True, slots=True)
class Painter:
    """`counts` are the checkers that lie still, and `side` is the one that moves."""

    surface: Surface
    board: Frame
    counts: Counts
    side: Side

    def lettering(self, position: Position, counter: Side) -> None:
        """Point numbers as `counter` counts them, pip counts, and the score of a match."""
        for number in geometry.POINTS:
            self._letter(str(number), geometry.number_place(counter, number), 0.31)
        for side in Side:
            edge = geometry.number_place(side, OFF)
            bar_end = edge.y - geometry.towards(side) * 0.55
            self._letter(str(position.pips(side)), (geometry.MIDDLE.x, bar_end - 0.2), 0.42)
            self._letter("pips", (geometry.MIDDLE.x, bar_end + 0.2), 0.29)
            if position.match_length:
                self._letter(f"{position.score[side]} of {position.match_length}", edge, 0.33)

    def lit(self, targets: Iterable[int], pointed: int | None) -> None:
        """Light up the places to which a checker can go."""
        for place in targets:
            colour = faded(materials.LIT, 0.85 if place == pointed else 0.45)
            if place == OFF:
                tray = self.board.area(*geometry.zone(self.side, OFF))
                paint.box(self.surface, tray, faded(colour, 0.35 if place == pointed else 0.15))
                paint.box(self.surface, tray, materials.LIT, 0, self.board.px(0.05))
            else:
                art.point(self.surface, self.board, self.side, place, colour)

    def checkers(self) -> None:
        for side in Side:
            self._tray(side, self.counts[side][OFF])
            for place in range(1, BAR + 1):
                self._stack(side, place, self.counts[side][place])

    def _tray(self, side: Side, count: int) -> None:
        for index in range(count):
            art.slab(self.surface, self.board, side, geometry.slot(side, OFF, index))
        if 0 < count < CHECKERS - 1:
            self._letter(str(count), geometry.slot(side, OFF, count + 1), 0.33)

    def _stack(self, side: Side, place: int, count: int) -> None:
        drawn = min(count, geometry.tallest(place))
        centres = [self.board.pixel(geometry.slot(side, place, index)) for index in range(drawn)]
        for centre in sorted(centres, key=lambda centre: centre.y):
            art.checker(self.surface, self.board, side, centre)
        if count > drawn:
            ink = art.SIDE_COLOURS[side.other]
            materials.label(self.surface, str(count), centres[-1], self.board.px(0.42), ink)

    def moved(self, before: Position, after: Position) -> None:
        """A dot on each checker that the last play moved."""
        side = before.roller
        earlier, later = before.checkers(side), after.checkers(side)
        for place in geometry.POINTS:
            top, gain = min(later[place], geometry.tallest(place)), later[place] - earlier[place]
            top -= later[place] > top
            for index in range(max(top - gain, 0), top):
                at = self.board.pixel(geometry.slot(side, place, index))
                paint.disc(self.surface, at, self.board.unit * 0.12, LAST_MOVE)

    def ring(self, place: int, colour: Colour, width: float, above: bool = False) -> None:
        """Round the top checker of a place, or round the slot `above` it."""
        index = self.counts[self.side][place] - (not above)
        at = self.board.pixel(geometry.slot(self.side, place, index))
        unit = self.board.unit
        paint.disc(self.surface, at, (RADIUS + width / 2) * unit, colour, width * unit)

    def cursor(self, place: int) -> None:
        top = self.counts[self.side][place] - 1
        self._cursor_at(self.board.pixel(geometry.slot(self.side, place, top)))

    def _cursor_at(self, at: Point) -> None:
        unit = self.board.unit
        paint.disc(self.surface, at, (RADIUS + 0.12) * unit, WHITE, 0.2 * unit)
        paint.disc(self.surface, at, (RADIUS + 0.08) * unit, materials.CURSOR, 0.12 * unit)

    def landings(self, routes: dict[int, Route], cursor: int | None) -> None:
        """On each target, the pips that it takes to get there."""
        for place, route in routes.items():
            slot = geometry.slot(self.side, place, self.counts[self.side][place])
            at = self.board.pixel(geometry.zone(self.side, OFF)[0] if place == OFF else slot)
            if place == cursor:
                self._cursor_at(at)
            paint.disc(self.surface, at, self.board.unit * 0.32, (60, 40, 0, 150))
            paint.disc(self.surface, at, self.board.unit * 0.29, materials.LIT)
            pips = str(sum(step.die for step in route))
            materials.label(self.surface, pips, at, self.board.px(0.36), (48, 32, 0))

    def arrows(self, position: Position, steps: Iterable[Step]) -> None:
        """The engine's choice. A checker that it hits gets none."""
        for hop in Hops(position, steps).hops:
            if hop.side is position.roller:
                start, end = self.board.pixel(hop.start), self.board.pixel(hop.end)
                paint.arrow(self.surface, start, end, art.BEST, self.board.unit * 0.17)

    def _letter(self, text: str, place: Point, size: float) -> None:
        at = self.board.pixel(place)
        materials.label(self.surface, text, at, self.board.px(size), art.LETTERING)
