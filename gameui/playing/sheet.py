"""A game's moves arranged as on a score sheet: a row for a turn of each side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.games.game import AnyGame, Side

MOST_IN_CELL = 4


@dataclass(frozen=True, slots=True)
class Entry:
    """`ply` counts the moves and rolls up to and including this one."""

    ply: int
    text: str
    is_roll: bool


@dataclass(frozen=True, slots=True)
class Row:
    """A row with no `number` carries on a turn of many moves."""

    number: int | None
    cells: tuple[list[Entry], list[Entry]] = field(default_factory=lambda: ([], []))


class Sheet:
    def __init__(
        self, game: AnyGame, positions: Sequence[Any], moves: Sequence[Any], texts: Sequence[str]
    ) -> None:
        self.rows: list[Row] = []
        self._row_of_ply = [0]
        number, previous = game.move_number(positions[0]), None
        for index, (move, text) in enumerate(zip(moves, texts, strict=True)):
            is_roll = game.is_roll(move)
            # An opening roll decides who moves, so a roll belongs to whoever must play it.
            side = game.mover(positions[index + is_roll])
            if previous is None or (previous, side) == (Side.SECOND, Side.FIRST):
                self.rows.append(Row(number))
                number += 1
            elif len(self.rows[-1].cells[side]) == MOST_IN_CELL:
                self.rows.append(Row(None))
            self.rows[-1].cells[side].append(Entry(index + 1, text, is_roll))
            self._row_of_ply.append(len(self.rows) - 1)
            previous = side

    def row_of(self, ply: int) -> int:
        return self._row_of_ply[ply]
