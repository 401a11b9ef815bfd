"""A mancala position, and what a move does to it. A move is a pit, 1 to 6."""

from dataclasses import dataclass

from engine.games.game import Side
from engine.games.mancala.rules import LAP, PITS, STORE, is_over, landing, row_total, sow

HOLES = 2 * (PITS + 1)


def hole(side: Side, pit: int) -> int:
    """The index in `Position.holes` of a side's pit, counted from 0; pit 6 is its store."""
    return side * (PITS + 1) + pit


@dataclass(frozen=True, slots=True)
class Position:
    """`holes` has South's six pits and store, then North's, in sowing order."""

    holes: tuple[int, ...]
    mover: Side
    empty_capture: bool

    def row(self, side: Side) -> int:
        """A side's pits, packed as the rules take them."""
        return int.from_bytes(bytes(self.holes[hole(side, 0) : hole(side, STORE)]), "little")

    def store(self, side: Side) -> int:
        return self.holes[hole(side, STORE)]

    @property
    def rows(self) -> tuple[int, int]:
        """The mover's row, and the other."""
        return self.row(self.mover), self.row(self.mover.other)

    @property
    def lead(self) -> int:
        """The mover's store less the other."""
        return self.store(self.mover) - self.store(self.mover.other)

    @property
    def in_play(self) -> int:
        return row_total(sum(self.rows))


@dataclass(frozen=True, slots=True)
class Sowing:
    """One move, hole by hole: where it starts, each stone's place, and the pits it captures."""

    source: int
    path: tuple[int, ...]
    captured: tuple[int, ...]


def after(position: Position, move: int) -> Position:
    mover = position.mover
    own, other, banked, again = _sow(position, move)
    halves = [
        (*own.to_bytes(PITS, "little"), position.store(mover) + banked),
        (*other.to_bytes(PITS, "little"), position.store(mover.other)),
    ]
    holes = halves[mover] + halves[mover.other]
    return swept(Position(holes, mover if again else mover.other, position.empty_capture))


def swept(position: Position) -> Position:
    """The position with, if the game is over, every stone in its side's store."""
    if not is_over(position.row(Side.FIRST), position.row(Side.SECOND)):
        return position
    holes = [0] * HOLES
    for side in Side:
        holes[hole(side, STORE)] = position.store(side) + row_total(position.row(side))
    return Position(tuple(holes), position.mover, position.empty_capture)


def sowing(position: Position, move: int) -> Sowing:
    """How a legal move looks. Whatever then differs from `after` is the final sweep."""
    source = hole(position.mover, move - 1)
    places = [landing(move - 1, stone + 1) for stone in range(position.holes[source])]
    _, _, banked, _ = _sow(position, move)
    captured = (places[-1], LAP - 1 - places[-1]) if banked > places.count(STORE) else ()
    return Sowing(
        source,
        tuple(hole(position.mover, place) % HOLES for place in places),
        tuple(hole(position.mover, place) % HOLES for place in captured),
    )


def _sow(position: Position, move: int) -> tuple[int, int, int, bool]:
    return sow(*position.rows, move - 1, position.empty_capture)
