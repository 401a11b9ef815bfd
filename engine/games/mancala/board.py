"""Mancala for the search. A move's code is its pit, 1 to 6."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from engine.compiled import shift_right, struct
from engine.games.mancala.position import Position
from engine.games.mancala.rules import PITS, is_over, row_total, sow, stones_in
from engine.search.board import MAX_PLY, NO_SCORE, Board
from engine.search.request import Options
from engine.search.searcher import AlphaBetaSearcher

STONE = 100
"""A stone in the search's points."""
_OWN_MULTIPLIER = 0x2545_F491_4F6C_DD1D
_OTHER_MULTIPLIER = 0x5851_F42D_4C95_7F2D
_AGAIN_PRIORITY = 900


@struct
class Rows:
    """A position from the mover's side. `lead` is the difference between the stores."""

    own: int
    other: int
    lead: int
    side: int


@struct
class MancalaBoard(Board):
    empty_capture: bool
    height: int
    stack: Annotated[np.ndarray, Rows, (MAX_PLY + 2,)]

    def rows(self) -> Rows:
        rows: Rows = self.stack[self.height]
        return rows

    def hash_key(self) -> int:
        """The pits alone: what is in the stores has no bearing on the best play."""
        rows = self.rows()
        key = (2 * rows.own + self.empty_capture) * _OWN_MULTIPLIER
        key = (key ^ shift_right(key, 32) ^ rows.other) * _OTHER_MULTIPLIER
        return key ^ shift_right(key, 32)

    def mover(self) -> int:
        return self.rows().side

    def generate(self, moves: np.ndarray, noisy_only: bool) -> int:
        rows, count = self.rows(), 0
        for pit in range(0 if is_over(rows.own, rows.other) else PITS):
            moves[count] = pit + 1
            count += stones_in(rows.own, pit) > 0 and (not noisy_only or self.is_noisy(pit + 1))
        return count

    def play(self, move: int) -> None:
        before = self.rows()
        own, other, banked, again = sow(before.own, before.other, move - 1, self.empty_capture)
        self.height += 1
        rows = self.rows()
        rows.own, rows.other = (own, other) if again else (other, own)
        rows.lead = before.lead + banked if again else -before.lead - banked
        rows.side = before.side if again else 1 - before.side

    def undo(self) -> None:
        self.height -= 1

    def verdict(self, ply: int) -> int:
        rows = self.rows()
        if not is_over(rows.own, rows.other):
            return NO_SCORE
        return STONE * (rows.lead + row_total(rows.own) - row_total(rows.other))

    def evaluate(self) -> int:
        return self.banked_score()

    def banked_score(self) -> int:
        return STONE * self.rows().lead

    def score_bounds(self, ply: int) -> tuple[int, int]:
        rows = self.rows()
        in_play = row_total(rows.own + rows.other)
        return STONE * (rows.lead - in_play), STONE * (rows.lead + in_play)

    def is_noisy(self, move: int) -> bool:
        """Captures and extra turns."""
        rows = self.rows()
        _, _, banked, again = sow(rows.own, rows.other, move - 1, self.empty_capture)
        return again or banked > 1

    def priority(self, move: int) -> int:
        """Extra turns, then the most stones banked; among equals, the pit nearest the store."""
        rows = self.rows()
        _, _, banked, again = sow(rows.own, rows.other, move - 1, self.empty_capture)
        return move + (_AGAIN_PRIORITY if again else min(PITS * banked, _AGAIN_PRIORITY - PITS))


class MancalaSearcher(AlphaBetaSearcher[Position, int, MancalaBoard]):
    board_type = MancalaBoard
    score_unit = STONE

    def load(self, board: MancalaBoard, history: Sequence[Position], options: Options) -> None:
        position = history[-1]
        mover, rows = position.mover, board.stack[0]
        board.empty_capture, board.height = position.empty_capture, 0
        rows.own, rows.other = position.row(mover), position.row(mover.other)
        rows.lead, rows.side = position.store(mover) - position.store(mover.other), mover

    def move_of(self, root: Position, code: int) -> int:
        return code
