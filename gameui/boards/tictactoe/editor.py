"""Setting up a tic-tac-toe position. The marks themselves say whose move it is."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pygame import Rect, Surface

from engine.games.game import Side
from engine.games.tictactoe.position import Position
from engine.games.tictactoe.rules import SQUARES
from gameui import paint
from gameui.boards.editor import Editor
from gameui.boards.tictactoe import art
from gameui.boards.view import AnyView

SLATE = (44, 52, 56)


class Draft(Position):
    """Its counts of marks may be ones that no game reaches."""

    @property
    def mover(self) -> Side:
        return Side(self.marks[Side.FIRST].bit_count() > self.marks[Side.SECOND].bit_count())


class TicTacToeEditor(Editor[Position, int, Side]):
    things: ClassVar[Mapping[Any, str]] = {Side.FIRST: "X", Side.SECOND: "O"}

    def cleared(self, draft: Position) -> Position:
        return Position()

    def areas(self, view: AnyView) -> Mapping[int, Rect]:
        board = art.frame(view.rect)
        return {square: board.area(art.middle(square), (1, 1)) for square in range(SQUARES)}

    def draw_thing(self, surface: Surface, thing: Side, rect: Rect) -> None:
        paint.box(surface, rect, SLATE, rect.width // 8)
        paint.place(surface, art.mark(thing, rect.width), rect.center)

    def top(self, draft: Position, spot: int) -> Side | None:
        return draft.owner(spot)

    def put(self, draft: Position, spot: int, thing: Side) -> Position:
        marks = list(self.taken(draft, spot).marks)
        marks[thing] |= 1 << spot
        return Draft((marks[0], marks[1]))

    def taken(self, draft: Position, spot: int) -> Position:
        first, second = (marks & ~(1 << spot) for marks in draft.marks)
        return Draft((first, second))


EDITOR = TicTacToeEditor()
