"""What an engine has found in a position, in the terms that panels show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from engine.games.game import AnyGame, Outcome, Side
from engine.play.record import RESULTS, Evaluation
from engine.search.report import Line, Report
from gameui import wording

EVEN = 0.5


@dataclass(frozen=True, slots=True)
class Assessment:
    """A score's text and the expected result, from 0 to 1. Both are for the first side."""

    text: str = ""
    chance: float = EVEN

    @classmethod
    def of_line(cls, game: AnyGame, line: Line[Any], mover: Side) -> Assessment:
        chance = game.winning_chance(line)
        if mover is Side.SECOND:
            line, chance = Line((), 0.0 - line.score, line.mate and -line.mate), 1 - chance
        return cls(game.score_text(line).replace("-", "−"), chance)

    @classmethod
    def of_evaluation(cls, game: AnyGame, evaluation: Evaluation) -> Assessment:
        return cls.of_line(game, Line((), evaluation.score, evaluation.mate), Side.FIRST)

    @classmethod
    def of_outcome(cls, outcome: Outcome) -> Assessment:
        chance = EVEN if outcome.winner is None else float(outcome.winner is Side.FIRST)
        return cls(RESULTS[outcome.winner], chance)


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """A move or a roll in a line. It `is_reply` if the thinker's opponent makes it."""

    text: str
    is_reply: bool
    before: Any
    move: Any
    after: Any
    following: dict[Any, Word] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Thought:
    """One search of `position`: a report for each depth so far, the deepest last."""

    game: AnyGame
    position: Any
    thinker: str
    reports: list[Report[Any]] = field(default_factory=list)
    done: bool = False
    chance: float = EVEN
    """The first side's expected result, by the deepest report."""
    _words: dict[Any, Word] = field(default_factory=dict)

    @property
    def mover(self) -> Side:
        return self.game.mover(self.position)

    @property
    def latest(self) -> Report[Any]:
        return self.reports[-1]

    def add(self, report: Report[Any], final: bool) -> None:
        """An outside engine may report a depth again, and a final report repeats the last."""
        if self.reports and self.latest.depth == report.depth:
            self.reports.pop()
        self.reports.append(report)
        self.done, self.chance = final, self.assess(report.best).chance

    def assess(self, line: Line[Any]) -> Assessment:
        return Assessment.of_line(self.game, line, self.mover)

    def words(self, moves: Iterable[Any]) -> Iterator[Word]:
        """Each is worked out only when it is reached, and once for all lines that begin alike."""
        game, position, known = self.game, self.position, self._words
        for move in moves:
            if move not in known:
                text = wording.move(game.move_text(position, move))
                text = f"if {text}:" if game.is_roll(move) else text
                is_reply = game.mover(position) is not self.mover
                known[move] = Word(text, is_reply, position, move, game.after(position, move))
            word = known[move]
            yield word
            position, known = word.after, word.following

    def snapshot(self) -> Thought:
        """The deepest report alone, which is all that is kept of a move made long ago."""
        return replace(self, reports=self.reports[-1:], _words={})
