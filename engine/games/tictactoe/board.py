"""Tic-tac-toe for the search. A move's code is its square plus one."""

from typing import Annotated

import numpy as np

from engine.compiled import count_bits, inner, struct
from engine.games.explanation import HUNDREDTHS
from engine.games.tictactoe.game import FEATURES
from engine.games.tictactoe.rules import (
    LINES,
    NO_LINE,
    SQUARES,
    count_line,
    finished_line,
    playable_squares,
)
from engine.search.board import NO_SCORE, SCRAMBLER, WIN, Board
from engine.search.linear import Linear, linear_score

_FEATURE_COUNT = len(FEATURES.names)


@inner
def open_lines(blocking_marks: int) -> int:
    count = 0
    for line in LINES:
        count += line & blocking_marks == 0
    return count


@struct
class TicTacToeBoard(Board):
    """`own` are the mover's marks. `played[n]` is the mark that was made after `n` others."""

    own: int
    other: int
    linear: Linear
    played: Annotated[np.ndarray, np.int64, (SQUARES,)]

    def hash_key(self) -> int:
        key = (self.own << SQUARES | self.other) * SCRAMBLER
        return key ^ key >> 32

    def mover(self) -> int:
        return count_bits(self.other) - count_bits(self.own)

    def generate(self, moves: np.ndarray, noisy_only: bool) -> int:
        free = 0 if noisy_only else playable_squares(self.own, self.other)
        count = 0
        for square in range(SQUARES):
            if free >> square & 1:
                moves[count] = square + 1
                count += 1
        return count

    def play(self, move: int) -> None:
        mark = 1 << move - 1
        self.played[count_bits(self.own | self.other)] = mark
        self.own, self.other = self.other, self.own | mark

    def undo(self) -> None:
        mark = self.played[count_bits(self.own | self.other) - 1]
        self.own, self.other = self.other ^ mark, self.own

    def verdict(self, ply: int) -> int:
        if finished_line(self.other) != NO_LINE:
            return ply - WIN
        return NO_SCORE if playable_squares(self.own, self.other) else 0

    def evaluate(self) -> int:
        return round(linear_score(self) / HUNDREDTHS)

    def count_features(self, counts: np.ndarray) -> None:
        for feature in range(_FEATURE_COUNT):
            counts[0, feature] = counts[1, feature] = 0
        for line in LINES:
            count_line(line, self.own, self.other, counts)

    def priority(self, move: int) -> int:
        """Wins, then blocks, then the squares that lie on most lines."""
        mark = 1 << move - 1
        wins = finished_line(self.own | mark) != NO_LINE
        blocks = finished_line(self.other | mark) != NO_LINE
        return len(LINES) * (2 * wins + blocks + 1) - open_lines(mark)
