"""A lesson only sets the Lab up: whatever it points at, the engine does there and then."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

from engine.games.game import AnyGame, Setup
from engine.play.players import Player, parse_player


class Tab(Enum):
    TREE = "Tree"
    COMPARE = "Compare"
    WHY = "Why this score"
    LEARN = "Learn"
    LESSONS = "Lessons"


@dataclass(frozen=True, slots=True)
class Trial:
    """One thing to look at. `settings` are players' texts: two to compare, else one or none."""

    label: str
    note: str
    tab: Tab
    settings: tuple[str, ...] = ()
    position: str | None = None
    game: str = "chess"
    dice: str | None = None

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(map(parse_player, self.settings))

    def start(self, game: AnyGame) -> Any:
        return game.position(self.position, Setup(dice=self.dice))


@dataclass(frozen=True, slots=True)
class Lesson:
    """With `parts`, the trials fall into that many equal runs, each with the same labels."""

    title: str
    question: str
    idea: str
    trials: tuple[Trial, ...]
    parts: tuple[str, ...] = ()
