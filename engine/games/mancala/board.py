"""Mancala for the search. A move's code is its pit, 1 to 6."""

from typing import Annotated

import numpy as np

from engine.compiled import inner, shift_right, struct
from engine.games.mancala.endgames import expect, look_up
from engine.games.mancala.game import FEATURES
from engine.games.mancala.guide import Guide, promise
from engine.games.mancala.pairs import WEIGHT_COUNT, margin_to_come
from engine.games.mancala.rules import PITS, advance, is_over, row_total, sow, stones_in
from engine.search.board import MAX_PLY, NO_SCORE, SCRAMBLER, Board
from engine.search.linear import Linear, linear_score

STONE = 100
"""A stone in the search's points."""
_SECOND_SCRAMBLER = 0x5851_F42D_4C95_7F2D
_AGAIN_PRIORITY = 900
_IN_TABLE_PRIORITY = 2_000
_HASTE = 130
"""The extra priority of each stone banked: the fewer stay in play, the smaller the proof."""
_HIGHEST_PRIORITY = 25_000
_PRIORITY_PER_PROMISE = 100
_STORE, _IN_PITS, _PITS_IN_USE, _EXTRA_TURNS, _BEST_CAPTURE, _TURN = range(len(FEATURES.names))
_LEAD_AT = 48
_MARGIN_STEP = 2


@struct
class Rows:
    """A position from the mover's side. `lead` is the difference between the stores."""

    own: int
    other: int
    lead: int
    side: int


@inner
def _count_row(own: int, other: int, empty_capture: bool, counts: np.ndarray) -> None:
    counts[_IN_PITS] = row_total(own)
    counts[_PITS_IN_USE] = counts[_EXTRA_TURNS] = counts[_BEST_CAPTURE] = 0
    for pit in range(PITS):
        if stones_in(own, pit) > 0:
            _, _, banked, again = sow(own, other, pit, empty_capture)
            counts[_PITS_IN_USE] += 1
            counts[_EXTRA_TURNS] += again
            counts[_BEST_CAPTURE] = max(counts[_BEST_CAPTURE], banked * (banked > 1))


@struct
class MancalaBoard(Board):
    """The endgame table at `table_address` covers up to `table_stones` in play.

    `is_weighed` says that the request gave weights, by which a stored stone may have any worth.
    """

    guides: Annotated[np.ndarray, Guide, (2,)]
    linear: Linear
    is_weighed: bool
    empty_capture: bool
    is_learned: bool
    weights: Annotated[np.ndarray, np.float32, (2, WEIGHT_COUNT)]
    table_address: int
    table_stones: int
    height: int
    stack: Annotated[np.ndarray, Rows, (MAX_PLY + 2,)]

    def rows(self) -> Rows:
        rows: Rows = self.stack[self.height]
        return rows

    def hash_key(self) -> int:
        """The pits alone: what is in the stores has no bearing on the best play."""
        rows = self.rows()
        own = rows.own + (rows.lead * self.is_weighed << _LEAD_AT)
        key = (2 * own + self.empty_capture) * SCRAMBLER
        key = (key ^ shift_right(key, 32) ^ rows.other) * _SECOND_SCRAMBLER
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
        own, other, banked, sign = advance(before.own, before.other, move - 1, self.empty_capture)
        self.height += 1
        rows = self.rows()
        rows.own, rows.other, rows.lead = own, other, sign * (before.lead + banked)
        rows.side = before.side if sign > 0 else 1 - before.side

    def undo(self) -> None:
        self.height -= 1

    def verdict(self, ply: int) -> int:
        rows = self.rows()
        if is_over(rows.own, rows.other):
            return STONE * (rows.lead + row_total(rows.own) - row_total(rows.other))
        if row_total(rows.own + rows.other) <= self.table_stones:
            return STONE * (rows.lead + look_up(self.table_address, rows.own, rows.other))
        return NO_SCORE

    def evaluate(self) -> int:
        if self.is_weighed:
            return linear_score(self)
        rows, weights = self.rows(), self.weights[int(self.empty_capture)]
        margin = margin_to_come(weights, rows.own, rows.other) if self.is_learned else 0
        return self.banked_score() + int(STONE * margin)

    def count_features(self, counts: np.ndarray) -> None:
        """The board knows only the lead, so that is what the stores count."""
        rows = self.rows()
        counts[0, _STORE], counts[1, _STORE] = max(rows.lead, 0), max(-rows.lead, 0)
        counts[0, _TURN], counts[1, _TURN] = 1, 0
        _count_row(rows.own, rows.other, self.empty_capture, counts[0])
        _count_row(rows.other, rows.own, self.empty_capture, counts[1])

    def banked_score(self) -> int:
        return STONE * self.rows().lead

    def score_bounds(self, ply: int) -> tuple[int, int]:
        rows = self.rows()
        in_play = row_total(rows.own + rows.other)
        return STONE * (rows.lead - in_play), STONE * (rows.lead + in_play)

    def is_noisy(self, move: int) -> bool:
        """Captures and extra turns, which `stores` cannot see coming and `learned` can."""
        if self.is_learned:
            return False
        rows = self.rows()
        _, _, banked, again = sow(rows.own, rows.other, move - 1, self.empty_capture)
        return again or banked > 1

    def priority(self, move: int) -> int:
        """By the learned margin, or else extra turns, stones banked and nearness to the store."""
        rows = self.rows()
        if self.is_learned:
            return _learned_priority(self, rows, move - 1)
        _, _, banked, again = sow(rows.own, rows.other, move - 1, self.empty_capture)
        return move + (_AGAIN_PRIORITY if again else min(PITS * banked, _AGAIN_PRIORITY - PITS))

    def proof_priority(self, move: int, beta: int) -> int:
        rows = self.rows()
        if self.is_learned:
            return _guided_priority(self, rows, move - 1, stones_needed(rows, beta))
        return self.priority(move)


@inner
def stones_needed(rows: Rows, beta: int) -> int:
    """The least margin to come that reaches `beta`. A margin is odd if the stones in play are."""
    need = -(-beta // STONE) - rows.lead
    return need + (need + row_total(rows.own + rows.other) & 1)


@inner
def _guided_priority(board: MancalaBoard, rows: Rows, pit: int, need: int) -> int:
    own, other, banked, sign = advance(rows.own, rows.other, pit, board.empty_capture)
    in_play = row_total(own + other)
    if is_over(own, other) or not -in_play < need - banked <= in_play:
        return _HIGHEST_PRIORITY
    if in_play <= board.table_stones:
        expect(board.table_address, own, other)
        return _IN_TABLE_PRIORITY + banked
    next_need = need - banked if sign > 0 else banked - need + _MARGIN_STEP
    guide = board.guides[int(board.empty_capture)]
    return int(_PRIORITY_PER_PROMISE * promise(guide, own, other, next_need, sign > 0))


@inner
def _learned_priority(board: MancalaBoard, rows: Rows, pit: int) -> int:
    own, other, banked, sign = advance(rows.own, rows.other, pit, board.empty_capture)
    if row_total(own + other) <= board.table_stones:
        expect(board.table_address, own, other)
        priority = _IN_TABLE_PRIORITY
    else:
        weights = board.weights[int(board.empty_capture)]
        priority = int(STONE * sign * margin_to_come(weights, own, other))
    return min(priority + (STONE + _HASTE) * banked, _HIGHEST_PRIORITY)
