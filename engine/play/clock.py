"""A two-sided game clock with increment."""

import math
import time
from collections.abc import Callable

from engine.errors import InputError
from engine.games.game import Side
from engine.play.record import TimeControl
from engine.search.request import MAX_SECONDS


def parse_time_control(text: str) -> TimeControl:
    """Read `10+0.1` or `60`: seconds for the game, and seconds added after each move."""
    base, plus, added = text.partition("+")
    try:
        seconds, increment = float(base), float(added) if plus else 0.0
    except ValueError:
        seconds = increment = math.nan
    if not (0 < seconds <= MAX_SECONDS and 0 <= increment <= MAX_SECONDS):
        raise InputError(f"a clock is seconds+increment, such as 10+0.1, not {text!r}")
    return TimeControl(seconds, increment)


class Clock:
    """At most one side's time runs. `now` gives the time in seconds."""

    def __init__(
        self,
        control: TimeControl,
        left: tuple[float, float] | None = None,
        now: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.control = control
        self.running: Side | None = None
        self._left = list(left or (control.seconds, control.seconds))
        self._now = now
        self._since = now()

    def left(self, side: Side) -> float:
        spent = self._now() - self._since if side is self.running else 0.0
        return max(0.0, self._left[side] - spent)

    def run(self, side: Side | None) -> None:
        """Stop the time that is running, and start that of `side`, if any."""
        if self.running is not None:
            self._left[self.running] = self.left(self.running)
        self.running, self._since = side, self._now()

    def add_increment(self, side: Side) -> None:
        self._left[side] += self.control.increment
