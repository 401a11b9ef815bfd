"""A game's moves arranged as on a score sheet: a row for a turn of each side."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.games.game import AnyGame, Side
from gameui.boards import load_view

MOST_IN_CELL = 4


@dataclass(frozen=True, slots=True)
class Entry:
    """`ply` counts the moves and rolls up to and including this one."""

    ply: int
    text: str
    is_roll: bool


@dataclass(frozen=True, slots=True)
class Row:
    """A row with no `number` carries on a turn of many moves, or has only the `news`."""

    number: int | None
    cells: tuple[list[Entry], list[Entry]] = field(default_factory=lambda: ([], []))
    news: str = ""


class Turn(NamedTuple):
    """The number of a row, and whose half of it. Before the first move it is nobody's."""

    number: int
    side: Side | None = None

    def following(self, game: AnyGame, before: Any, move: Any, after: Any) -> Turn:
        """The turn to which the next move belongs. Each game of a match counts from 1."""
        # An opening roll decides who moves, so a roll belongs to whoever must play it.
        side = game.mover(after if game.is_roll(move) else before)
        if load_view(game.name).interlude(before):
            return Turn(1, side)
        return Turn(self.number + ((self.side, side) == (Side.SECOND, Side.FIRST)), side)


class Sheet:
    def __init__(
        self, game: AnyGame, positions: Sequence[Any], moves: Sequence[Any], texts: Sequence[str]
    ) -> None:
        self.rows: list[Row] = []
        self._row_of_ply = [0]
        self._number: int | None = None
        turn, view = Turn(game.move_number(positions[0])), load_view(game.name)
        for ply, (move, text) in enumerate(zip(moves, texts, strict=True), 1):
            turn = turn.following(game, positions[ply - 1], move, positions[ply])
            self._enter(turn, Entry(ply, text, game.is_roll(move)))
            if news := view.interlude(positions[ply]):
                self.rows.append(Row(None, news=news))
        if self.rows and self.rows[-1].news:
            self._row_of_ply[-1] += 1

    def row_of(self, ply: int) -> int:
        return self._row_of_ply[ply]

    def _enter(self, turn: Turn, entry: Entry) -> None:
        assert turn.side is not None
        if turn.number != self._number or self.rows[-1].news:
            self.rows.append(Row(turn.number))
        elif len(self.rows[-1].cells[turn.side]) == MOST_IN_CELL:
            self.rows.append(Row(None))
        self._number = turn.number
        self.rows[-1].cells[turn.side].append(entry)
        self._row_of_ply.append(len(self.rows) - 1)
