"""The review of a game's main line, and a second try at one of its moves."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from engine.games.game import Side
from engine.play.grading import ERRORS, Grade, Review, Step
from engine.play.record import Ply, Record
from engine.play.review import Reviewer
from engine.search.request import Limits
from gameui.study.tree import Node, Tree

VERDICT_SECONDS = 0.4


class Coach:
    """`steps` are by the ply that they lead to, and fill in from the end.

    A review is `wanted` from when it is asked for until it ends or is cancelled.
    """

    def __init__(self) -> None:
        self.wanted = False
        self.steps: dict[int, Step] = {}
        self.review: Review | None = None
        self.error: str | None = None
        self._reviewer: Reviewer | None = None
        self._record: Record | None = None

    def start(self) -> None:
        self.wanted, self.error = self.review is None, None

    def cancel(self) -> None:
        if self._reviewer is not None:
            self._reviewer.cancel()
        self.wanted, self._reviewer = False, None

    def update(self, record: Record, compiled: bool) -> None:
        if record is not self._record:
            if self._record is not None and _moves(record) != _moves(self._record):
                self.cancel()
                self.steps, self.review = {}, None
            self._record = record
        if self.wanted and compiled and self._reviewer is None:
            self._reviewer = Reviewer(record)
        if (reviewer := self._reviewer) is not None:
            finished, steps = reviewer.finished, reviewer.steps
            if finished or len(steps) != len(self.steps):
                self.steps = {step.index + 1: step for step in steps}
            if finished:
                self.review = reviewer.review
                self.error = None if reviewer.error is None else str(reviewer.error)
                self.cancel()

    def next_error(
        self, after: int, sides: Sequence[Side], grades: Sequence[Grade] = ERRORS
    ) -> int | None:
        """The ply of the first such move after this ply, or else of the first in the game."""
        plies = [p for p, step in self.steps.items() if step.side in sides and step.grade in grades]
        return min(plies, key=lambda ply: (ply <= after, ply), default=None)


class Verdict(Enum):
    OPEN = auto()
    JUDGING = auto()
    SAME = auto()
    WRONG = auto()
    GOOD = auto()
    BEST = auto()
    SHOWN = auto()


class Trial:
    """The position before `error`, to be played again. `node` is on the board; none is kept."""

    def __init__(self, tree: Tree, error: Node, step: Step) -> None:
        assert error.parent is not None
        self.error, self.step = error, step
        self.node = self._start = error.parent
        self.verdict = Verdict.OPEN
        self.grade: Grade | None = None
        """That of the attempt, once it has been judged."""
        self._tree, self._game = tree, tree.game
        self._reviewer: Reviewer | None = None
        better = step.better
        self._best = self._game.parse_move(self._start.position, better[0]) if better else None
        """None stands for the roll of the dice."""

    def attempt(self, move: Any) -> None:
        """`move` is None for a roll."""
        self.node = self._after(move)
        played = None if self._game.is_roll(self.error.move) else self.error.move
        if self.node.position == self._after(self._best).position:
            self.verdict = Verdict.BEST
        elif self.node.position == self._after(played).position:
            self.verdict = Verdict.SAME
        else:
            plies = tuple(Ply(node.ply.move) for node in self.node.path()[1:])
            limits = Limits(self._game.deepest_useful, VERDICT_SECONDS)
            self._reviewer = Reviewer(replace(self._tree.record(), plies=plies), limits=limits)
            self.verdict = Verdict.JUDGING

    def update(self) -> None:
        """A review starts at the end of its game, so its first step is the attempt's."""
        reviewer = self._reviewer
        if reviewer is not None and (reviewer.finished or reviewer.steps):
            self.close()
            self.grade = reviewer.steps[-1].grade if reviewer.steps else None
            verdicts = {Grade.BEST: Verdict.BEST, Grade.GOOD: Verdict.GOOD}
            self.verdict = verdicts.get(self.grade or Grade.BLUNDER, Verdict.WRONG)
            if reviewer.error is not None:
                self.again()

    def again(self) -> None:
        self.close()
        self.node, self.verdict, self.grade = self._start, Verdict.OPEN, None

    def reveal(self) -> None:
        self.close()
        self.node, self.verdict = self._after(self._best), Verdict.SHOWN

    def close(self) -> None:
        if self._reviewer is not None:
            self._reviewer.cancel()
        self._reviewer = None

    def _after(self, move: Any) -> Node:
        return self._start if move is None else self._tree.sprout(self._start, move)


def _moves(record: Record) -> list[str]:
    return [ply.move for ply in record.plies]
