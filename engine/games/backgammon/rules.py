"""How checkers move. This is plain Python, and the search compiles these same functions.

A board is seen by the side on roll, which moves from point 24 down to point 1. It holds a
count for each point, negative for the opponent. Index `BAR` is the mover's bar and index 0
the opponent's, so the other side's view is the same counts reversed and negated.

A path is a series of steps packed into one integer, the latest in the lowest bits.
"""

from typing import Any, Protocol

CHECKERS = 15
BAR = 25
OFF = 0
HOME = 6
BOARD_SIZE = 26
SINGLE, GAMMON, BACKGAMMON = 1, 2, 3
STEP_BITS = 9

Counts = Any
"""A list in Python, and an array in compiled code."""


class Collector(Protocol):
    def collect(self, board: Counts, path: int) -> None:
        """Take note of a legal play and the board that it leaves. A board may come twice."""


def rearmost(board: Counts) -> int:
    """The place of the mover's last checker; `OFF` once all are borne off."""
    place = BAR
    while place > OFF and board[place] <= 0:
        place -= 1
    return place


def can_step(board: Counts, source: int, die: int) -> bool:
    """Whether one die can move a checker from `source`, whatever becomes of the other die."""
    if board[source] <= 0 or (source != BAR and board[BAR] > 0):
        return False
    if source > die:
        return bool(board[source - die] >= -1)
    last = rearmost(board)
    return last <= HOME and (source in (die, last))


def make_step(board: Counts, source: int, die: int) -> int:
    """Move a checker, and return 1 if it hit a blot, else 0."""
    board[source] -= 1
    target = source - die
    if target <= OFF:
        return 0
    hit = 1 if board[target] == -1 else 0
    board[target] += 1 + hit
    board[0] -= hit
    return hit


def undo_step(board: Counts, source: int, die: int, hit: int) -> None:
    board[source] += 1
    if source > die:
        board[source - die] -= 1 + hit
        board[0] += hit


def latest_step(path: int) -> tuple[int, int, int]:
    """The source, die and hit of a path's last step."""
    return path >> 4 & 31, path >> 1 & 7, path & 1


def collect_paths(board: Counts, first: int, second: int, length: int, into: Collector) -> int:
    """Collect and count the paths of exactly `length` steps that use the two dice in turn.

    Any play can be made with its rearmost checker first, so no other order is tried.
    """
    found = path = made = 0
    source = BAR
    while True:
        die = second if made & 1 else first
        while source > OFF and not can_step(board, source, die):
            source -= 1
        if source > OFF:
            path = path << STEP_BITS | source << 4 | die << 1 | make_step(board, source, die)
            made += 1
            if made < length:
                # Two checkers leave one point with the larger die first.
                source -= first < second
                continue
            into.collect(board, path)
            found += 1
        elif made == 0:
            return found
        source, die, hit = latest_step(path)
        undo_step(board, source, die, hit)
        path >>= STEP_BITS
        made -= 1
        source -= 1


def collect_plays(board: Counts, high: int, low: int, into: Collector) -> None:
    """Collect the legal plays: as many dice as can be played, and if only one, the larger.

    A blocked roll has the empty play. `board` is changed meanwhile, and put back.
    """
    if high == low:
        for length in range(4, 0, -1):
            if collect_paths(board, high, high, length, into):
                return
    elif (
        collect_paths(board, high, low, 2, into) + collect_paths(board, low, high, 2, into)
        or collect_paths(board, high, low, 1, into)
        or collect_paths(board, low, high, 1, into)
    ):
        return
    into.collect(board, 0)


def loss(board: Counts) -> int:
    """`SINGLE`, `GAMMON` or `BACKGAMMON` if the opponent has borne off every checker, else 0."""
    left = 0
    for place in range(BOARD_SIZE):
        if board[place] < 0:
            return 0
        left += board[place]
    if left < CHECKERS:
        return SINGLE
    return BACKGAMMON if rearmost(board) >= BAR - HOME else GAMMON
