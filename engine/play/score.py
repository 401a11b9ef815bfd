"""The running score of a series of paired games, from the first player's side."""

from collections import Counter

from engine.games.game import Outcome
from engine.play import statistics
from engine.play.job import Fault
from engine.play.schedule import side_of_first


class Score:
    """Games may be added in any order. The errors rest on the pairs that are complete."""

    def __init__(self) -> None:
        self.wins = self.draws = self.losses = self.points = 0
        self.faults: Counter[Fault] = Counter()
        self.pairs: Counter[float] = Counter()
        self._pair_points: Counter[float] = Counter()
        self._halves: dict[int, int] = {}

    def add(self, number: int, outcome: Outcome, fault: Fault | None = None) -> None:
        """Count the game with this number in its Schedule."""
        sign = 0 if outcome.winner is None else 1 if outcome.winner is side_of_first(number) else -1
        points = sign * outcome.points
        self.wins += sign > 0
        self.draws += sign == 0
        self.losses += sign < 0
        self.points += points
        if fault is not None:
            self.faults[fault] += 1
        other = self._halves.pop(number // 2, None)
        if other is None:
            self._halves[number // 2] = points
        else:
            self.pairs[(_share(points) + _share(other)) / 2] += 1
            self._pair_points[(points + other) / 2] += 1

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def elo(self) -> float | None:
        """None if it is infinite."""
        return statistics.elo((self.wins + self.draws / 2) / self.games) if self.games else None

    @property
    def elo_error(self) -> float | None:
        """Half the width of the 95% interval; None if it is infinite."""
        return statistics.elo_error(self.pairs)

    @property
    def points_per_game(self) -> float:
        return self.points / self.games if self.games else 0.0

    @property
    def points_error(self) -> float | None:
        """Half the width of the 95% interval; None until two pairs have differed."""
        return statistics.margin(self._pair_points) if len(self._pair_points) > 1 else None

    @property
    def elo_text(self) -> str:
        """Such as `+35 ± 20`."""
        rating, error = self.elo, self.elo_error
        if rating is None:
            return "+∞" if self.wins else "−∞" if self.losses else "?"
        return f"{rating:+z.0f} ± {'∞' if error is None else format(error, '.0f')}"


def _share(points: int) -> float:
    return 1.0 if points > 0 else 0.0 if points < 0 else 0.5
