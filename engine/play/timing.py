"""How much of the time on its clock an engine gives to one move."""

from dataclasses import dataclass, replace

from engine.search.request import MAX_SECONDS, Limits

RESERVE_SECONDS = 0.03
OVERHEAD_SECONDS = 0.03
DEFAULT_SECONDS = 1.0

_MOVES_AHEAD = 26
_INCREMENT_SHARE = 0.6
_LAG_SECONDS = 0.01  # Every move costs some time outside the search, which eats a small increment.
_HARD_PER_TARGET = 4.0
_MOST_OF_CLOCK = 0.3
_MOST_BEFORE_REFILL = 0.9
_LEAST_SECONDS = 0.001


@dataclass(frozen=True, slots=True)
class TimeLeft:
    """The clock as the side to move sees it. It is refilled after `moves_to_go`, if any."""

    own: float
    opponent: float
    increment: float = 0.0
    moves_to_go: int | None = None


def move_limits(
    limits: Limits, clock: TimeLeft | None, overhead: float = OVERHEAD_SECONDS
) -> Limits:
    """A player's own `limits`, with a target and a hard limit added from the clock.

    `overhead` is the time that may pass outside the search. It and a reserve are never
    spent. With neither limits nor a clock, a move gets a second.
    """
    if clock is None:
        return Limits(seconds=DEFAULT_SECONDS) if limits == Limits() else limits
    usable = max(0.0, clock.own - RESERVE_SECONDS - overhead)
    moves = min(clock.moves_to_go or _MOVES_AHEAD, _MOVES_AHEAD)
    target = usable / moves + _INCREMENT_SHARE * max(0.0, clock.increment - _LAG_SECONDS)
    most = usable * max(_MOST_OF_CLOCK, _MOST_BEFORE_REFILL / moves)
    hard = max(_LEAST_SECONDS, min(_HARD_PER_TARGET * target, most))
    hard = min(hard, limits.seconds or MAX_SECONDS)
    return replace(limits, seconds=hard, target_seconds=min(target, hard))
