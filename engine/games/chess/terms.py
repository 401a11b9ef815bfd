"""The terms of the `classical` evaluation, and the two things that can be done with them.

The evaluation calls `weigh` for each thing that it sees. `Weights` answers with its worth, to
play; `Counts` notes it down, to explain or to fit.
"""

from typing import Annotated

import numpy as np

from engine.compiled import struct
from engine.games.chess.frame import KINDS

TERMS: dict[str, range] = {}
"""Each term's name, and the indices of its weights."""


def _term(name: str, size: int = 1) -> int:
    start = sum(map(len, TERMS.values()))
    TERMS[name] = range(start, start + size)
    return start


HALF_BOARD = 32
MOST_MOVES = 16
"""Mobility is counted up to one less than this; a queen's in pairs of squares."""

MATERIAL = _term("material", KINDS - 1)
PLACEMENT = _term("piece squares", KINDS * HALF_BOARD)  # By kind, rank, and file from the edge.
MOBILITY = _term("mobility", 4 * MOST_MOVES)  # From knight to queen.
CENTRE = _term("centre")
DOUBLED = _term("doubled pawns")
ISOLATED = _term("isolated pawns")
BLOCKED = _term("blocked pawns")
CHAINED = _term("chained pawns")
ABREAST = _term("pawns abreast", 8)  # This and the next two by rank.
PASSED = _term("passed pawns", 8)
FREE_PASSER = _term("passed pawns free to advance", 8)
PASSER_KINGS = _term("kings near passed pawns", 2)  # Own and enemy distance, times the rank.
BISHOP_PAIR = _term("bishop pair")
BAD_BISHOP = _term("pawns on a bishop's colour")
OUTPOSTS = _term("outposts")
DOUBLED_ROOKS = _term("doubled rooks")
OPEN_FILES = _term("open files", 2)  # Open and half open.
UNDEVELOPED = _term("development")
SHELTER = _term("king shelter", 3)  # Pawns one and two ranks ahead, and files with none.
STORM = _term("pawn storm")
KING_ATTACK = _term("king attack", 4)  # Squares attacked near the king, from knight to queen.
KING_SIEGE = _term("king attackers", 2 * 5)  # Up to four, without and with a queen.
SAFE_CHECKS = _term("safe checks", 4)
TROPISM = _term("king tropism", 4)
ACTIVE_KING = _term("active king")
PINS = _term("pins")
FORKS = _term("forks")
DISCOVERIES = _term("discovered attacks")
THREATS = _term("threats", 4)  # By pawns, on majors by minors, on queens by rooks, on loose pieces.
TEMPO = _term("turn to move")
WEIGHT_COUNT = sum(map(len, TERMS.values()))

ENDING_AT = 32
"""A weight is its middlegame value plus its ending value shifted by this, so one sum adds both."""


@struct
class Attacks:
    """Scratch space: the squares that each side attacks, by kind and in all."""

    by_kind: Annotated[np.ndarray, np.int64, (2, KINDS)]
    by_side: Annotated[np.ndarray, np.int64, (2,)]


class Tally:
    attacks: Attacks

    def weigh(self, side: int, index: int, count: int) -> int:
        raise NotImplementedError


@struct
class Weights(Tally):
    packed: Annotated[np.ndarray, np.int64, (WEIGHT_COUNT,)]

    def weigh(self, side: int, index: int, count: int) -> int:
        return int(self.packed[index] * count)


@struct
class Counts(Tally):
    seen: Annotated[np.ndarray, np.int16, (2, WEIGHT_COUNT)]

    def weigh(self, side: int, index: int, count: int) -> int:
        self.seen[side, index] += count
        return 0
