"""What a game's opening book gives, and what one is made from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class BookMove[M]:
    """A legal move, chosen in proportion to its `weight`, which is above 0.

    `value` is the game's exact value to the mover after it, if the book has proved that.
    """

    move: M
    weight: float = 1.0
    value: float | None = None


Book = Callable[[Any], Sequence[BookMove[Any]]]
"""The moves for a position; none once the game has left the book."""


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """`moves[i]` was made at `positions[i]`. `points` are the first side's, from 0 to 1."""

    positions: Sequence[Any]
    moves: Sequence[Any]
    points: float


@dataclass(frozen=True, slots=True)
class BookPlan:
    """A book is made from `games` or, without them, by the engine in about `seconds`.

    Without `seconds`, the game takes as long as its book needs.
    `on_share` is told how far the work is, from 0 to 1.
    """

    seconds: float | None
    on_share: Callable[[float], None]
    games: Iterable[PlayedGame] | None = None
