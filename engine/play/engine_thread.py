"""The thread in which computer players think: jobs go in, and immutable answers come out."""

import queue
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from engine.errors import InputError
from engine.play.job import Job, PlayerError
from engine.play.thinker import Thinker
from engine.play.thinkers import new_thinker
from engine.search.control import Control
from engine.search.report import Report
from engine.search.request import Limits

_CLOSE_SECONDS = 5.0


@dataclass(frozen=True, slots=True)
class Answer:
    """A finished depth or, if `final`, the last word on a job: its report or its error."""

    job: Job
    report: Report[Any] | None = None
    final: bool = True
    error: PlayerError | None = None


@dataclass(slots=True)
class _Ticket:
    job: Job
    preparing: bool
    control: Control = field(default_factory=Control)


class EngineThread:
    """Works on one job at a time. `wake` is called in that thread when there are answers.

    No method but `wait` and `close` blocks. An answer to a job that was cancelled, or replaced
    by another, never comes out.
    """

    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        self._wake = wake
        self._tasks: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._changed = threading.Condition()
        self._ticket: _Ticket | None = None
        self._answers: list[Answer] = []
        self._thinkers: dict[Hashable, tuple[Hashable, Thinker]] = {}
        self._thread = threading.Thread(target=self._run, name="engine", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        """Whether a job's final answer is still to be collected."""
        return self._ticket is not None

    def ask(self, job: Job) -> None:
        """Start on this job in place of any other."""
        self._submit(_Ticket(job, preparing=False))

    def prepare(self, job: Job) -> None:
        """Ready the job's player for a new game. The final answer holds no report."""
        self._submit(_Ticket(job, preparing=True))

    def hurry(self) -> None:
        """Have the final answer come now."""
        with self._changed:
            if self._ticket is not None:
                self._ticket.control.stop()

    def cancel(self) -> None:
        """Drop the job and its answers, and stop all pondering."""
        self._replace(None)
        self._tasks.put(self._rest)

    def poll(self) -> list[Answer]:
        """Collect the answers that have come, oldest first."""
        with self._changed:
            answers, self._answers = self._answers, []
            if answers and answers[-1].final:
                self._ticket = None
            return answers

    def wait(self, seconds: float | None = None) -> Answer | None:
        """Block until the final answer, and collect it; None if `seconds` pass first."""
        with self._changed:
            done = self._changed.wait_for(lambda: any(a.final for a in self._answers[-1:]), seconds)
            return self.poll()[-1] if done else None

    def close(self) -> None:
        """End the thread, and with it every outside engine."""
        self._replace(None)
        self._tasks.put(None)
        self._thread.join(_CLOSE_SECONDS)

    def _submit(self, ticket: _Ticket) -> None:
        self._replace(ticket)
        self._tasks.put(partial(self._serve, ticket))

    def _replace(self, ticket: _Ticket | None) -> None:
        with self._changed:
            self.hurry()
            self._ticket, self._answers = ticket, []

    def _run(self) -> None:
        while task := self._tasks.get():
            task()
        for seat in list(self._thinkers):
            self._dismiss(seat)

    def _serve(self, ticket: _Ticket) -> None:
        if ticket is not self._ticket:
            return
        job, report = ticket.job, None

        def on_report(report: Report[Any]) -> None:
            self._post(ticket, Answer(job, report, final=False))

        try:
            if ticket.preparing:
                self._thinker(job).prepare(job, ticket.control)
            else:
                report = self._thinker(job).think(job, ticket.control, on_report)
        except Exception as error:
            self._dismiss(job.seat)
            self._post(ticket, Answer(job, error=_player_error(job, error)))
        else:
            self._post(ticket, Answer(job, report))

    def _post(self, ticket: _Ticket, answer: Answer) -> None:
        with self._changed:
            if ticket is not self._ticket:
                return
            self._answers.append(answer)
            if answer.final:
                self._changed.notify_all()
        self._wake()

    def _thinker(self, job: Job) -> Thinker:
        identity = (job.game.name, replace(job.player, limits=Limits()))
        if job.seat not in self._thinkers or self._thinkers[job.seat][0] != identity:
            self._dismiss(job.seat)
            self._thinkers[job.seat] = (identity, new_thinker(job.game, job.player))
        return self._thinkers[job.seat][1]

    def _dismiss(self, seat: Hashable) -> None:
        if seat in self._thinkers:
            self._thinkers.pop(seat)[1].close()

    def _rest(self) -> None:
        for _, thinker in self._thinkers.values():
            thinker.rest()


def _player_error(job: Job, error: Exception) -> PlayerError:
    if isinstance(error, PlayerError):
        return error
    cause = str(error) if isinstance(error, InputError | MemoryError) else repr(error)
    return PlayerError(f"{job.player.title} failed: {cause}")
