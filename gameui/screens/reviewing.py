"""The review's part of the analysis screen: its panels, its errors in turn, and second tries."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

from pygame import Rect

from engine.games.game import AnyGame, Side
from engine.play.grading import ERRORS, Grade, Step
from engine.play.players import HUMAN
from gameui.panels import advice, review
from gameui.playing.thought import Word
from gameui.study.coach import Coach, Trial, Verdict
from gameui.study.notebook import Notebook
from gameui.widgets.button import Button, Look, button, natural_width
from gameui.widgets.card import card
from gameui.widgets.layout import centred, cut_bottom
from gameui.widgets.memo import Memo
from gameui.widgets.progress import Status, cancellable
from gameui.widgets.ui import Ui

HEIGHT = 186
CONTROL_HEIGHT = 40


class Reviewing:
    """While there is a `trial`, the board shows its position and not the notebook's."""

    def __init__(self, book: Notebook) -> None:
        self.coach = Coach()
        self.trial: Trial | None = None
        self._book = book
        self._memo = Memo()
        players = book.record.players or ("", "")
        self.people = [side for side in Side if players[side].split(",")[0] == str(HUMAN)]

    @property
    def step(self) -> Step | None:
        """The review of the move that led to the board's position."""
        return self.step_at(self._book.ply)

    def step_at(self, ply: int) -> Step | None:
        return self.coach.steps.get(ply) if self._book.on_main_line else None

    def better(self, ply: int) -> Any:
        """The move that was better than the one that led to a ply, unless it is being sought."""
        step = self.step_at(ply)
        if step is None or not step.better or self.trial is not None:
            return None
        return _parsed(self._book.game, self._book.line[ply - 1].position, step.better[0])

    def update(self, compiled: bool) -> object:
        coach, trial = self.coach, self.trial
        coach.update(self._book.record, compiled)
        if trial is not None and self._book.node is not trial.error.parent:
            self.end_trial()
        elif trial is not None:
            trial.update()
        return coach.wanted, len(coach.steps), self.trial and self.trial.verdict

    def next_error(self, sides: Sequence[Side] = (), grades: Sequence[Grade] = ERRORS) -> None:
        """The person's own errors come first. During a trial, the next one is tried."""
        trying = self.trial is not None
        if (ply := self._next_error(sides, grades)) is not None:
            self.go(ply)
            if trying:
                self.try_again()

    def go(self, ply: int) -> None:
        self.end_trial()
        self._book.visit(self._book.tree.main_line()[ply])

    def try_again(self) -> None:
        book, step = self._book, self.step
        if self.trial is not None:
            self.trial.again()
        elif step is not None and step.grade in ERRORS and book.node.parent is not None:
            self.trial = Trial(book.tree, book.node, step)
            book.visit(book.node.parent)

    def end_trial(self) -> None:
        if self.trial is not None:
            self.trial.close()
        self.trial = None

    def stop_trying(self) -> None:
        if self.trial is not None:
            self.go(self.trial.step.index + 1)

    def close(self) -> None:
        self.end_trial()
        self.coach.cancel()

    def draw_overview(self, ui: Ui, rect: Rect, colours: review.Colours) -> None:
        coach, book = self.coach, self._book
        state = (book.node, book.record, coach.wanted, len(coach.steps), coach.review is None)
        self._memo.draw(ui, rect, state, lambda: self._fill_overview(ui, rect, colours))

    def draw_advice(self, ui: Ui, rect: Rect) -> Word | None:
        """Returns the move that is pointed at."""
        book, step = self._book, self.step
        if self.trial is not None:
            room = advice.frame(ui, rect, self._trial_buttons(self.trial))
            advice.trial(ui, room, book.game, self.trial)
            return None
        again = self.try_again if step is not None and step.grade in ERRORS else None
        retry = Button("Try it again", again, "rotate-ccw", Look.PRIMARY, "G")
        room = advice.frame(ui, rect, [retry, self._next_button()])
        if step is None:
            advice.message(ui, room, *self._prompt())
            return None
        choose = partial(book.play, start=book.node.parent)
        return advice.verdict(ui, room, book.game, book.node, step, choose)

    def _fill_overview(self, ui: Ui, rect: Rect, colours: review.Colours) -> None:
        coach, book, room = self.coach, self._book, card(ui, rect)
        lower = cut_bottom(room, ui.px(review.SUMMARY_HEIGHT), ui.px(2))
        total = len(book.record.plies)
        plies = (book.ply if book.on_main_line else None, total)
        review.graph(ui, room.inflate(ui.px(10), ui.px(4)), coach.steps, plies, colours, self.go)
        if coach.review is not None:
            review.summary(ui, lower, coach.review, colours, self._seek)
        elif coach.wanted:
            status = Status("Reviewing", len(coach.steps), total)
            row = centred(lower, lower.width, ui.px(CONTROL_HEIGHT))
            cancellable(ui, row, status, "Cancel the review", coach.cancel)
        else:
            start = Button(
                "Review the game", coach.start if total else None, "chart-spline", Look.PRIMARY
            )
            button(ui, centred(lower, natural_width(ui, start), ui.px(CONTROL_HEIGHT)), start)

    def _seek(self, side: Side, grade: Grade) -> None:
        self.next_error([side], [grade])

    def _next_error(self, sides: Sequence[Side], grades: Sequence[Grade]) -> int | None:
        after = self._book.ply + (self.trial is not None)
        found = self.coach.next_error(after, sides or self.people, grades)
        return found or (None if sides else self.coach.next_error(after, list(Side), grades))

    def _next_button(self, look: Look = Look.PLAIN) -> Button:
        action = self.next_error if self._next_error((), ERRORS) else None
        return Button("Next error", action, "skip-forward", look, "J")

    def _trial_buttons(self, trial: Trial) -> list[Button]:
        stop = Button("Stop", self.stop_trying, shortcut="Esc")
        again = Button("Try again", trial.again, shortcut="G")
        answer = Button("Show the best", trial.reveal, shortcut="Space")
        if trial.verdict in (Verdict.BEST, Verdict.GOOD, Verdict.SHOWN):
            onward = self._next_button(Look.PRIMARY)
            return [stop, answer if trial.verdict is Verdict.GOOD else again, onward]
        return [stop, answer] if trial.verdict is Verdict.OPEN else [stop, answer, again]

    def _prompt(self) -> tuple[str, str]:
        coach = self.coach
        if coach.error is not None:
            return "The review failed", coach.error
        if not self._book.record.plies:
            return "No moves to review", "Make some on the board, or paste a game."
        if coach.review is None:
            return "Each move gets a grade", "The review works back from the end of the game."
        return "The review is ready", "Step through the game, or click the graph or a count."


@lru_cache(maxsize=1)
def _parsed(game: AnyGame, position: Any, text: str) -> Any:
    return game.parse_move(position, text)
