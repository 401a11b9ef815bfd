"""One rung of a game's ladder of opponents."""

from dataclasses import dataclass

MOST_LEVELS = 10


@dataclass(frozen=True, slots=True)
class Level:
    """It searches to `depth`, for `seconds` at most. Without an `error` it plays its best move.

    Each `error` that a move scores below the best, in the game's unit, makes it e times less
    likely. `oversight` is the share of moves chosen with no look at the opponent's reply.
    It chooses among so many best `candidates`, which keeps its mistakes plausible.
    `rating` is given only where matches have measured one.
    """

    depth: int | None
    seconds: float
    error: float = 0.0
    oversight: float = 0.0
    rating: int | None = None
    candidates: int = 5
