"""Every position's outcome under best play. There are few enough to keep them all."""

import functools

from engine.games.tictactoe.rules import NO_LINE, SQUARES, finished_line, playable_squares
from engine.search.board import WIN


def square_scores(own: int, other: int) -> dict[int, int]:
    """Each free square's exact score, as the search gives it, for the mover with marks `own`."""
    free, scores = playable_squares(own, other), {}
    for square in range(SQUARES):
        if free >> square & 1:
            reply = _score(other, own | 1 << square)
            scores[square] = (reply > 0) - (reply < 0) - reply
    return scores


@functools.cache
def _score(own: int, other: int) -> int:
    if finished_line(other) != NO_LINE:
        return -WIN
    return max(square_scores(own, other).values(), default=0)
