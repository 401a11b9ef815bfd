"""What a search hands back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from engine.search.board import SURE_WIN, WIN


class Source(StrEnum):
    SEARCH = "search"
    TABLE = "table"
    BOOK = "book"


@dataclass(frozen=True, slots=True)
class Line[M]:
    """Moves that can be played in order, rolls included, and their worth to the side to move.

    `score` is in the game's unit. `mate` counts the winner's moves to a forced win, is
    negative when the side to move loses, and is 0 when it already has. `chances` names
    probabilities for the side to move, where the evaluation gives them.
    """

    moves: tuple[M, ...]
    score: float
    mate: int | None = None
    chances: Mapping[str, float] = field(default_factory=dict)


def mate_of(score: int) -> int | None:
    """A line's `mate`, from alpha-beta's score for it."""
    if abs(score) < SURE_WIN:
        return None
    winners_moves = (WIN - abs(score) + 1) // 2
    return winners_moves if score > 0 else -winners_moves


@dataclass(frozen=True, slots=True)
class Finding[M]:
    """The result of one finished depth.

    `lines` has the best first and is never empty. `proved` says that the game's exact value
    is known, and `settled` that searching deeper would add nothing. `facts` holds named
    groups of figures that only this game has, such as backgammon's cube equities. The
    `source` is a table only if the position itself is in one.
    """

    lines: tuple[Line[M], ...]
    proved: bool = False
    settled: bool = False
    facts: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    source: Source = Source.SEARCH


@dataclass(frozen=True, slots=True)
class Report[M]:
    """A search's answer, however early it was stopped.

    `finding` belongs to `depth`, the deepest search that finished (0 if none did).
    `nodes` and `seconds` count all the work so far.
    """

    finding: Finding[M]
    depth: int
    nodes: int
    seconds: float

    @property
    def best(self) -> Line[M]:
        return self.finding.lines[0]

    @property
    def is_scored(self) -> bool:
        """Whether the score rests on a search or a proof. A book may give a bare move."""
        return self.depth > 0 or self.finding.proved

    @property
    def move(self) -> M | None:
        """A legal move. None only if the game is over, or the best course is to roll the dice."""
        return self.best.moves[0] if self.best.moves else None


@dataclass(frozen=True, slots=True)
class Rollout[M]:
    """A line scored by playing on from it. `error` is half the width of the 95% interval."""

    line: Line[M]
    games: int
    error: float
