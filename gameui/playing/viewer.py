"""Which position of a game is on the board, and which way up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from engine.games.game import AnyGame
from gameui.boards import load_view
from gameui.boards.view import Scene, Step


class Viewer:
    """Stays with the last position as the game grows, unless an earlier one was chosen."""

    def __init__(
        self,
        game: AnyGame,
        positions: Sequence[Any],
        moves: Sequence[Any],
        now: Callable[[], float],
    ) -> None:
        self.flipped = False
        self._positions, self._moves = positions, moves
        self._chosen: int | None = None
        self.board = load_view(game.name)(self._scene(), now)
        self._shown = self.ply

    @property
    def ply(self) -> int:
        """How many moves and rolls lead to the position on the board."""
        return self.last_ply if self._chosen is None else self._chosen

    @property
    def last_ply(self) -> int:
        return len(self._moves)

    @property
    def live(self) -> bool:
        return self._chosen is None

    def follow(self, positions: Sequence[Any], moves: Sequence[Any]) -> None:
        """Take up the game as it now stands. A take-back returns to its last position."""
        if len(moves) < self.last_ply:
            self._chosen = None
        self._positions, self._moves = positions, moves

    def go(self, ply: int) -> None:
        self._chosen = None if ply >= self.last_ply else max(ply, 0)

    def flip(self) -> None:
        self.flipped = not self.flipped

    def show(self, **details: Any) -> None:
        """Put the position on the board, with these other fields of its `Scene`."""
        self.board.show(replace(self._scene(), **details), animate=self.ply == self._shown + 1)
        self._shown = self.ply

    def _scene(self) -> Scene[Any, Any]:
        ply = self.ply
        last = Step(self._positions[ply - 1], self._moves[ply - 1]) if ply else None
        return Scene(self._positions[ply], last, flipped=self.flipped)
