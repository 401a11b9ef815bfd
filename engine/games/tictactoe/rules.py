"""The rules, on sets of squares: bit 0 is the top left square, bit 8 the bottom right."""

import numpy as np

from engine.compiled import portable

SIZE = 3
SQUARES = SIZE * SIZE
ALL_SQUARES = (1 << SQUARES) - 1
LINE_SQUARES = (
    *((0, 1, 2), (3, 4, 5), (6, 7, 8)),
    *((0, 3, 6), (1, 4, 7), (2, 5, 8)),
    *((0, 4, 8), (2, 4, 6)),
)
LINES = tuple(sum(1 << square for square in line) for line in LINE_SQUARES)
NO_LINE = -1


@portable
def finished_line(marks: int) -> int:
    """The index of a line that lies wholly within `marks`, or NO_LINE."""
    for index in range(len(LINES)):
        if marks & LINES[index] == LINES[index]:
            return index
    return NO_LINE


@portable
def count_line(line: int, own: int, other: int, counts: np.ndarray) -> None:
    """Add a line to the features of the side that alone has marks on it; the mover's are first.

    The features are lines with one mark, lines with two, and those with two on the move.
    """
    marks, is_others = line & (own | other), int(line & own == 0)
    if marks != 0 and (line & own == 0 or line & other == 0):
        has_two = int(marks & marks - 1 != 0)
        counts[is_others, has_two] += 1
        counts[0, 2] += has_two * (1 - is_others)


@portable
def playable_squares(own: int, other: int) -> int:
    """Where the mover, who has the `own` marks, may play: nowhere once the other has won."""
    return ALL_SQUARES & ~(own | other) if finished_line(other) == NO_LINE else 0
