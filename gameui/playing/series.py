"""A series of games to watch, one after another, and its running score."""

from engine.games.game import Outcome, Side
from engine.play.schedule import Schedule, side_of_first
from engine.play.score import Score


class Series:
    """`record` is the game in hand as it began, and `number` counts it from 0."""

    def __init__(self, schedule: Schedule, games: int) -> None:
        self.players, self.games = schedule.players, games
        self.score = Score()
        self.number = 0
        self._records = iter(schedule)
        self.record = next(self._records)

    @property
    def finished(self) -> bool:
        return self.score.games == self.games

    @property
    def sides(self) -> tuple[Side, Side]:
        """The side of the first player in this game, and that of the second."""
        side = side_of_first(self.number)
        return side, side.other

    @property
    def points(self) -> tuple[float, float]:
        score = self.score
        return score.wins + score.draws / 2, score.losses + score.draws / 2

    def count(self, outcome: Outcome) -> None:
        self.score.add(self.number, outcome)

    def advance(self) -> None:
        self.number += 1
        self.record = next(self._records)
