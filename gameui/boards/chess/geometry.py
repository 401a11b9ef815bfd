"""Where the squares are."""

from dataclasses import dataclass

import chess
from pygame import Rect, Vector2
from pygame.typing import Point

from gameui.boards.frame import Frame

FILES = 8


@dataclass(frozen=True, slots=True)
class Squares:
    """The board in `rect`, with White at the bottom unless `flipped`."""

    rect: Rect
    flipped: bool

    @property
    def _frame(self) -> Frame:
        return Frame(self.rect, (FILES, FILES), self.flipped, not self.flipped)

    @property
    def size(self) -> int:
        return max(self.rect.width // FILES, 1)

    def centre(self, square: chess.Square) -> Vector2:
        return self._frame.pixel(_middle(square))

    def area(self, square: chess.Square) -> Rect:
        return self._frame.area(_middle(square), (1, 1))

    def at(self, pixel: Point) -> chess.Square | None:
        if not self.rect.collidepoint(pixel):
            return None
        file, rank = self._frame.place((pixel[0] + 0.5, pixel[1] + 0.5))
        return chess.square(int(file), int(rank))

    def beside(self, square: chess.Square, direction: tuple[int, int]) -> chess.Square:
        """The next square in a direction on the screen; at the edge, the same square."""
        neighbour = self.at(self.centre(square) + Vector2(direction) * self.size)
        return square if neighbour is None else neighbour

    def reading_order(self, square: chess.Square) -> tuple[float, float]:
        x, y = self.centre(square)
        return y, x


def _middle(square: chess.Square) -> tuple[float, float]:
    return chess.square_file(square) + 0.5, chess.square_rank(square) + 0.5
