"""Lists and counts a compiled board's moves, with no search."""

import numpy as np

from engine.compiled import inner, kernel
from engine.search.board import NO_SCORE, Board


@kernel
def root_outlook(board: Board, moves: np.ndarray) -> tuple[int, int]:
    """Write the legal moves. Return their count and the score without any search."""
    count = board.generate(moves, False)
    score = board.verdict(0)
    if score == NO_SCORE:
        score = board.evaluate() if count > 0 else board.stuck_score(0)
    return count, score


@kernel
def count_sequences(board: Board, move_lists: np.ndarray, depth: int) -> int:
    """Perft. `move_lists` has a row for each ply of `depth`, which is at least 1."""
    return _count_sequences(board, move_lists, depth)


@inner
def _count_sequences(board: Board, move_lists: np.ndarray, depth: int) -> int:
    moves = move_lists[depth - 1]
    count = board.generate(moves, False)
    if depth == 1:
        return count
    total = 0
    for index in range(count):
        board.play(moves[index])
        total += _count_sequences(board, move_lists, depth - 1)
        board.undo()
    return total
