"""Reviews a game: searches each choice that was made, and weighs each roll."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.games.game import Side
from engine.play.background import Background
from engine.play.grading import Grade, Review, Step, grade
from engine.play.record import Record, evaluation_after, replay
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.report import Line, Report
from engine.search.request import Limits, Options, Request

SEARCH_SECONDS = 0.07
"""A choice takes two searches at most, so a game of 80 plies takes under 12 s."""
LINE_PLIES = 8

_SHALLOW = Limits(depth=1)


class _CancelledError(Exception):
    pass


class Reviewer(Background):
    """Reviews one record in a thread, from its end, so that each search builds on the last.

    The game should be compiled by now. `limits` are for each search.
    Any thread may read `steps`, which grows to about `total`, and then `review` or `error`.
    Raises InputError for an illegal record.
    """

    def __init__(
        self, record: Record, wake: Callable[[], None] = lambda: None, limits: Limits | None = None
    ) -> None:
        self._record, self._played = record, replay(record)
        self._game = self._played.game
        self._limits = limits or Limits(self._game.deepest_useful, SEARCH_SECONDS)
        self._control = Control()
        self.total = len(record.plies)
        self.steps: tuple[Step, ...] = ()
        self.review: Review | None = None
        self.error: Exception | None = None
        super().__init__(wake)

    def cancel(self) -> None:
        """Stop at once, with neither a review nor an error."""
        super().cancel()
        self._control.stop()

    def _work(self) -> None:
        try:
            self._searcher = self._game.searcher()
            for index in reversed(range(self.total)):
                if (step := self._step(index)) is not None:
                    self.steps = (step, *self.steps)
                    self._wake()
            self.review = Review(self._game, self._record, self.steps)
        except _CancelledError:
            pass
        except Exception as error:  # The caller shows it, and the game is kept.
            self.error = error

    def _step(self, index: int) -> Step | None:
        game, history, move = self._game, self._history(index), self._played.moves[index]
        legal = game.legal_moves(history[-1])
        if not game.is_roll(move):
            return self._choice(index, (move,), legal) if move in legal else None
        step = self._roll(index)
        if not legal:
            return step
        # To roll is also to decline the other moves. That counts only where it was a question.
        declined = self._choice(index, (), legal)
        return replace(step, grade=declined.grade, loss=declined.loss, better=declined.better)

    def _history(self, index: int) -> tuple[Any, ...]:
        return self._played.positions[: index + 1]

    def _choice(self, index: int, choice: tuple[Any, ...], legal: tuple[Any, ...]) -> Step:
        """`choice` is how the line that was played begins: with its move, or empty for a roll."""
        game, history = self._game, self._history(index)
        options = len(legal) + game.may_roll(history[-1])
        # People play on in positions that could have been claimed as draws.
        root_moves = legal if game.outcome(history) else ()
        report = self._search(history, self._limits, 2 if options == 2 else 1, root_moves)
        if _line_from(report, choice) is None:
            # Two scores can be compared only if they come from one depth.
            report = self._search(history, self._limits, 2, (*report.best.moves[:1], *choice))
        played = _line_from(report, choice)
        assert played is not None
        loss = max(game.worth(report.best) - game.worth(played), 0.0)
        better = game.line_texts(history[-1], report.best.moves[:LINE_PLIES])
        lead = game.worth(played) - game.worth(report.finding.lines[-1])
        is_question = bool(choice) or lead < game.grade_losses[-1]
        return replace(
            self._plain_step(index, played, report.depth, game.mover(history[-1])),
            grade=Grade.FORCED if options == 1 else grade(game, loss) if is_question else None,
            loss=loss,
            better=tuple(better) if loss > 0 else None,
        )

    def _roll(self, index: int) -> Step:
        """Luck is how much better the roll left its side than the average roll would have."""
        game, history = self._game, self._history(index)
        side = game.mover(self._played.positions[index + 1])
        ways = Counter(game.rolls(history[-1]))
        lines, worths = {}, {}
        for roll in ways:
            rolled = game.after(history[-1], roll)
            lines[roll] = self._search((*history, rolled), _SHALLOW).best
            worths[roll] = game.worth(lines[roll]) * (1 if game.mover(rolled) is side else -1)
        average = sum(worths[roll] * count for roll, count in ways.items()) / ways.total()
        thrown = self._played.moves[index]
        step = self._plain_step(index, lines[thrown], _SHALLOW.depth, side)
        return replace(step, luck=worths[thrown] - average)

    def _plain_step(self, index: int, line: Line[Any], depth: int | None, side: Side) -> Step:
        chance = self._game.winning_chance(line)
        chance = chance if side is Side.FIRST else 1 - chance
        text = self._record.plies[index].move
        return Step(index, side, text, evaluation_after(line, depth, side), chance)

    def _search(
        self,
        history: tuple[Any, ...],
        limits: Limits,
        lines: int = 1,
        root_moves: tuple[Any, ...] = (),
    ) -> Report[Any]:
        self._control = Control()
        if self._cancelled.is_set():
            raise _CancelledError
        request = Request(history, limits, Options(lines=lines), root_moves)
        report = think(self._searcher, request, self._control)
        if self._cancelled.is_set():
            raise _CancelledError
        if not report.is_scored and limits != _SHALLOW:
            return self._search(history, _SHALLOW, lines, root_moves)
        return report


def _line_from(report: Report[Any], choice: tuple[Any, ...]) -> Line[Any] | None:
    return next((line for line in report.finding.lines if line.moves[:1] == choice), None)
