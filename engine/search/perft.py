"""Lists and counts a compiled board's moves, with no search."""

from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from engine.compiled import inner, kernel, read_word
from engine.search.board import MAX_MOVES, NO_SCORE, Board
from engine.search.control import Control

_BRIEF_DEPTH = 3
_POLL_SECONDS = 0.1


@kernel
def root_outlook(board: Board, moves: np.ndarray) -> tuple[int, int]:
    """Write the legal moves. Return their count and the score without any search."""
    count = board.generate(moves, False)
    score = board.verdict(0)
    if score == NO_SCORE:
        score = board.evaluate() if count > 0 else board.stuck_score(0)
    return count, score


def count_sequences(board: Board, depth: int) -> int:
    """Perft, to a depth of at least 1. A long count runs in a thread, so that Ctrl+C is heard."""
    control = Control()
    arguments = (board, np.zeros((depth, MAX_MOVES), np.int32), depth, control.flag_address)
    if depth <= _BRIEF_DEPTH:
        return _count(*arguments)
    with ThreadPoolExecutor(1) as pool:
        try:
            counting = pool.submit(_count, *arguments)
            while not wait([counting], _POLL_SECONDS).done:
                pass
        finally:
            control.stop()
    return counting.result()


@kernel
def _count(board: Board, move_lists: np.ndarray, depth: int, stop_address: int) -> int:
    return _count_below(board, move_lists, depth, stop_address)


@inner
def _count_below(board: Board, move_lists: np.ndarray, depth: int, stop_address: int) -> int:
    moves = move_lists[depth - 1]
    count = board.generate(moves, False)
    if depth == 1 or read_word(stop_address):
        return count
    total = 0
    for index in range(count):
        board.play(moves[index])
        total += _count_below(board, move_lists, depth - 1, stop_address)
        board.undo()
    return total
