"""Setting up a mancala position, a stone at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pygame import Rect, Surface

from engine.errors import InputError
from engine.games.mancala.game import GAME
from engine.games.mancala.position import HOLES, Position
from engine.games.mancala.rules import MAX_STONES
from gameui.boards.editor import Editor, Field, mover_field
from gameui.boards.frame import Frame
from gameui.boards.mancala import art, geometry
from gameui.boards.view import AnyView

STONE = "stone"


class MancalaEditor(Editor[Position, int, str]):
    things: ClassVar[Mapping[Any, str]] = {STONE: "Stone"}
    stacks = True

    def cleared(self, draft: Position) -> Position:
        return replace(draft, holes=(0,) * HOLES)

    def areas(self, view: AnyView) -> Mapping[int, Rect]:
        board = art.frame(view.rect, view.scene.flipped)
        return {hole: art.area(board, hole) for hole in range(HOLES)}

    def draw_thing(self, surface: Surface, thing: str, rect: Rect) -> None:
        span = 3.5 * geometry.STONE_RADIUS
        art.stone(surface, Frame(rect, (span, span)), 0, (span / 2, span / 2), 0)

    def top(self, draft: Position, spot: int) -> str | None:
        return STONE if draft.holes[spot] else None

    def put(self, draft: Position, spot: int, thing: str) -> Position:
        if sum(draft.holes) >= MAX_STONES:
            raise InputError(f"a position has at most {MAX_STONES} stones")
        return _with(draft, spot, draft.holes[spot] + 1)

    def taken(self, draft: Position, spot: int) -> Position:
        return _with(draft, spot, max(draft.holes[spot] - 1, 0))

    def fields(self, draft: Position) -> Sequence[Field[Position]]:
        return [mover_field(GAME, draft.mover, lambda side: replace(draft, mover=side))]


def _with(draft: Position, hole: int, stones: int) -> Position:
    return replace(draft, holes=(*draft.holes[:hole], stones, *draft.holes[hole + 1 :]))


EDITOR = MancalaEditor()
