"""Positions inside the kernels: numbered slots, filled by the rules in `rules`."""

from typing import Annotated

import numpy as np

from engine.compiled import WORD_BYTES, inner, portable, read_word, shift_right, struct, write_word
from engine.games.backgammon import rules
from engine.games.backgammon.moves import FACES
from engine.games.backgammon.rules import BAR, BOARD_SIZE, collect_plays, loss
from engine.learning.inference import Signals
from engine.search.board import SCRAMBLER
from engine.search.expectiminimax import MAX_TURNS

for _rule in (
    rules.rearmost,
    rules.can_step,
    rules.make_step,
    rules.undo_step,
    rules.latest_step,
    rules.collect_paths,
    rules.collect_plays,
    rules.loss,
):
    portable(_rule)

ROLLS = tuple((high, low) for high in FACES for low in range(1, high + 1))
ROLL_CHANCES = tuple((1 if high == low else 2) / 36 for high, low in ROLLS)
SLOT_BYTES = 32
SIDE = BOARD_SIZE
"""A slot holds a board, then at this index the side on roll, then zeros."""

_DICE = np.array(ROLLS)
# A double picks four of at most 15 stacks, with repeats; other rolls pick two, in either order.
_MOST_PLAYS_OF_ALL_ROLLS = 6 * 3060 + 15 * 2 * 120
_SLOTS = 2 + MAX_TURNS * _MOST_PLAYS_OF_ALL_ROLLS


@inner
def turn_board(board: np.ndarray, into: np.ndarray) -> None:
    """Write the board as the other side sees it."""
    for place in range(BOARD_SIZE):
        into[place] = -board[BAR - place]


@inner
def _same_slot(board: np.ndarray, other: np.ndarray) -> bool:
    differences = 0
    for offset in range(0, SLOT_BYTES, WORD_BYTES):
        differences |= read_word(board.ctypes.data + offset) ^ read_word(other.ctypes.data + offset)
    return differences == 0


@struct
class BoardStack:
    """The search's `Stack`, with the scratch space that one thread's evaluations need."""

    boards: Annotated[np.ndarray, np.int8, (_SLOTS, SLOT_BYTES)]
    hints: Annotated[np.ndarray, np.float32, _SLOTS]
    spare_board: Annotated[np.ndarray, np.int8, SLOT_BYTES]
    first_play: int
    plays_end: int
    may_repeat: np.bool_
    signals: Signals

    def expand(self, slot: int, roll: int, free: int) -> int:
        high, low = _DICE[roll, 0], _DICE[roll, 1]
        self.first_play = self.plays_end = free
        self.may_repeat = high != low
        collect_plays(self.boards[slot], high, low, self)
        return self.plays_end

    def collect(self, board: np.ndarray, path: int) -> None:
        result = self.boards[self.plays_end]
        turn_board(board, result)
        result[SIDE] = 1 - board[SIDE]
        if self.may_repeat:
            for earlier in range(self.first_play, self.plays_end):
                if _same_slot(self.boards[earlier], result):
                    return
        self.plays_end += 1

    def swap_slots(self, slot: int, other: int) -> None:
        first, second = self.boards[slot].ctypes.data, self.boards[other].ctypes.data
        for offset in range(0, SLOT_BYTES, WORD_BYTES):
            word = read_word(first + offset)
            write_word(first + offset, read_word(second + offset))
            write_word(second + offset, word)

    def slot_key(self, slot: int) -> int:
        key = 0
        for offset in range(0, SLOT_BYTES, WORD_BYTES):
            word = read_word(self.boards[slot].ctypes.data + offset)
            for _ in range(2):
                key = int(np.int64(np.uint64(key ^ word) * np.uint64(SCRAMBLER)))
                word = shift_right(key, 32)
        return key ^ shift_right(key, 32)

    def is_finished(self, slot: int) -> bool:
        return loss(self.boards[slot]) != 0

    def slot_sign(self, slot: int) -> int:
        return int(1 - 2 * self.boards[slot, SIDE])
