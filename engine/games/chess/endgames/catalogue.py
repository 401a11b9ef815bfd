"""Which endings have tables, their names, and what each is built from. This loads no Numba."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from engine.errors import InputError
from engine.tables import OnShare, TableSpec
lazy from engine.games.chess.endgames.retrograde import solve

FEWEST_PIECES, MOST_PIECES = 3, 4
KINGS_ENTRIES = 64 * 64 * 2
"""A table has this many entries for each placing of the other pieces: two kings, and the turn."""
_FORMAT = 1
_LETTERS = "PNBRQ"
_PAWN_LEADS, _PIECE_LEADS, _SQUARES = 24, 16, 64
_ALL = "ALL"
_NAME = re.compile(f"K([{_LETTERS}]*)[V-]?K([{_LETTERS}]*)")


@dataclass(frozen=True, slots=True)
class Ending:
    """The pieces besides the kings, each twice its kind plus its side, in rising order.

    White is the side with more, so pawns come first and each ending has one form.
    """

    pieces: tuple[int, ...]

    @classmethod
    def of(cls, pieces: Sequence[int]) -> Ending:
        white, black = ([piece >> 1 for piece in pieces if piece & 1 == side] for side in (0, 1))
        turned = (len(white), white) < (len(black), black)
        return cls(tuple(sorted(piece ^ turned for piece in pieces)))

    @property
    def name(self) -> str:
        letters = ["K", "K"]
        for piece in reversed(self.pieces):
            letters[piece & 1] += _LETTERS[piece >> 1]
        return "".join(letters)

    @property
    def pawns(self) -> int:
        return sum(piece >> 1 == 0 for piece in self.pieces)

    @property
    def size(self) -> int:
        """By symmetry the first piece keeps to one quarter of the board, or a pawn to one half."""
        leads = _PAWN_LEADS if self.pawns else _PIECE_LEADS
        return leads * (_SQUARES if len(self.pieces) > 1 else 1) * KINGS_ENTRIES

    def sequels(self) -> list[Ending]:
        """The endings that one capture or promotion, or both at once, can lead to."""
        return sorted({Ending.of(left) for left in self._changes() if left}, key=lambda e: e.pieces)

    def _changes(self) -> Iterator[tuple[int, ...]]:
        for index, piece in enumerate(self.pieces):
            others = self.pieces[:index] + self.pieces[index + 1 :]
            yield others
            for kind in range(1, len(_LETTERS)) if piece >> 1 == 0 else ():
                yield (2 * kind + piece, *others)
                if others and (others[0] ^ piece) & 1:
                    yield (2 * kind + piece,)


def endings_up_to(piece_count: int) -> list[Ending]:
    """Smaller ones first, and each after those it can lead to."""
    every = (
        Ending.of(pieces)
        for extras in range(1, piece_count - 1)
        for pieces in itertools.product(range(2 * len(_LETTERS)), repeat=extras)
    )
    return sorted(set(every), key=lambda ending: (len(ending.pieces), ending.pawns, ending.name))


def ending_named(text: str) -> Ending:
    """Read `KQKR`, `KRvKQ` or the like. Raises InputError."""
    found = _NAME.fullmatch(text.strip().upper())
    if found is None:
        raise InputError(f"{text!r} is no ending; write each side's pieces, as in KQKR or KBNK")
    pieces = [2 * _LETTERS.index(letter) + side for side in (0, 1) for letter in found[side + 1]]
    _check_count(len(pieces) + 2)
    return Ending.of(pieces)


def chosen_specs(size: int | None, names: Sequence[str]) -> list[TableSpec]:
    """Every ending of up to `size` pieces, by default three, and those named."""
    if any(name.upper() == _ALL for name in names):
        size = MOST_PIECES
    size = FEWEST_PIECES if size is None else size
    _check_count(size)
    named = [ending_named(name) for name in names if name.upper() != _ALL]
    return [spec_of(ending) for ending in dict.fromkeys(endings_up_to(size) + named)]


def _check_count(piece_count: int) -> None:
    if not FEWEST_PIECES <= piece_count <= MOST_PIECES:
        raise InputError(
            f"chess tables have {FEWEST_PIECES} or {MOST_PIECES} pieces, kings included,"
            f" not {piece_count}"
        )


@functools.cache
def spec_of(ending: Ending) -> TableSpec:
    sequels = ending.sequels()

    def fill(table: np.ndarray, needed: list[np.ndarray], on_share: OnShare) -> None:
        solve(ending, {**dict(zip(sequels, needed, strict=True)), ending: table}, on_share)

    needs = tuple(map(spec_of, sequels))
    return TableSpec(f"chess-{ending.name}-{_FORMAT}", ending.name, ending.size, fill, needs)
