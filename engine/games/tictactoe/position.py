"""A tic-tac-toe position and its notation. A move is a square, from 0 (a3) to 8 (c1)."""

from dataclasses import dataclass

from engine.errors import InputError
from engine.games.game import Side
from engine.games.tictactoe.rules import LINE_SQUARES, NO_LINE, SIZE, SQUARES, finished_line

SQUARE_NAMES = tuple(file + rank for rank in "321" for file in "abc")
_SYMBOLS = {Side.FIRST: "x", Side.SECOND: "o", None: "."}


@dataclass(frozen=True, slots=True)
class Position:
    """`marks` holds the set of squares of each side."""

    marks: tuple[int, int] = (0, 0)

    @property
    def mover(self) -> Side:
        return Side(self.marks[Side.FIRST].bit_count() - self.marks[Side.SECOND].bit_count())

    @property
    def winning_line(self) -> tuple[int, int, int] | None:
        """The three squares in a row, from one end to the other, if the game is won."""
        index = finished_line(self.marks[self.mover.other])
        return None if index == NO_LINE else LINE_SQUARES[index]

    def owner(self, square: int) -> Side | None:
        return next((side for side in Side if self.marks[side] >> square & 1), None)


def encode(position: Position) -> str:
    cells = "".join(_SYMBOLS[position.owner(square)] for square in range(SQUARES))
    return "/".join(cells[start : start + SIZE] for start in range(0, SQUARES, SIZE))


def decode(text: str) -> Position:
    rows = text.lower().replace(" ", "").split("/")
    if [len(row) for row in rows] != [SIZE] * SIZE:
        raise InputError(f"expected three rows of three squares, such as x../.o./..., not {text!r}")
    cells = "".join(rows)
    for cell in cells:
        if cell not in _SYMBOLS.values():
            raise InputError(f"a square holds x, o or a dot, not {cell!r}")
    crosses, noughts = cells.count("x"), cells.count("o")
    if crosses - noughts not in (0, 1):
        raise InputError(f"X moves first, so there cannot be {crosses} X and {noughts} O")
    position = Position((_squares_of("x", cells), _squares_of("o", cells)))
    if finished_line(position.marks[position.mover]) != NO_LINE:
        raise InputError(f"play went on after {_SYMBOLS[position.mover].upper()} had won")
    return position


def _squares_of(symbol: str, cells: str) -> int:
    return sum(1 << square for square, cell in enumerate(cells) if cell == symbol)
