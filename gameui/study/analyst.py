"""Searches whichever position is on the board, without end while someone is there."""

from collections.abc import Callable
from threading import Thread
from typing import Any

from engine.games.game import AnyGame
from engine.play.engine_thread import Answer, EngineThread
from engine.play.job import Job
from engine.play.players import Player
from engine.search.request import Options
from gameui.playing.thought import Thought

ALONE_SECONDS = 60
"""The search rests after so long with no input, so that a forgotten laptop stays cool."""
DEEPER_SECONDS = 15 * 60
"""The same, once it has been told to go deeper."""
KEPT_THOUGHTS = 300
SEAT = "analysis"

Question = tuple[tuple[Any, ...], int]
"""The positions so far, and how many lines are wanted."""


class Analyst:
    """`thought` is None until a depth has been finished. `revision` grows with any news."""

    def __init__(
        self, game: AnyGame, now: Callable[[], float], equip: Callable[[Job], Job]
    ) -> None:
        self.thought: Thought | None = None
        self.error: str | None = None
        self.resting = False
        self.revision = 0
        self._game, self._now, self._equip = game, now, equip
        self._engine = EngineThread()
        self._question: Question | None = None
        self._job: Job | None = None
        self._thoughts: dict[Question, Thought] = {}
        self._rest_at = now()

    def aim(self, positions: tuple[Any, ...], moves: tuple[Any, ...], lines: int) -> None:
        """Search the last of these positions, unless that is being done."""
        if (positions, lines) == self._question:
            return
        self._question = (positions, lines)
        player = Player(options=Options(lines=lines))
        self._job = Job(self._game, player, positions, moves, SEAT, endless=True)
        self.thought = self._thoughts.get(self._question)
        self._start(ALONE_SECONDS)

    def stop(self) -> None:
        if self._question is not None:
            self._engine.cancel()
            self._question = self._job = self.thought = self.error = None
            self.resting = False
            self.revision += 1

    def attend(self) -> None:
        """Someone has used the mouse or the keyboard."""
        self._rest_at = max(self._rest_at, self._now() + ALONE_SECONDS)

    def go_deeper(self) -> None:
        self._start(DEEPER_SECONDS)

    def update(self) -> None:
        for answer in self._engine.poll():
            self._hear(answer)
        searching = self._engine.busy and self.thought is not None and not self.resting
        if searching and self._now() > self._rest_at:
            self._engine.hurry()
            self.resting = True
            self.revision += 1

    def close(self) -> None:
        self._engine.cancel()
        Thread(target=self._engine.close).start()

    def _start(self, seconds: float) -> None:
        self.error, self.resting, self._rest_at = None, False, self._now() + seconds
        self.revision += 1
        if self._job is not None:
            self._engine.ask(self._equip(self._job))
        if self.thought is not None:
            self.thought.done = False

    def _hear(self, answer: Answer) -> None:
        self.revision += 1
        report = answer.report
        if answer.error is not None:
            self.error = str(answer.error)
        if report is not None and report.is_scored:
            thought = self.thought or self._new_thought(answer.job)
            # A position that was searched before keeps its result until the search catches up.
            if not thought.reports or report.depth >= thought.latest.depth:
                thought.add(report, answer.final)
                del thought.reports[:-1]
        if self.thought is not None:
            self.thought.done = answer.final

    def _new_thought(self, job: Job) -> Thought:
        assert self._question is not None
        if len(self._thoughts) >= KEPT_THOUGHTS:
            del self._thoughts[next(iter(self._thoughts))]
        self.thought = Thought(self._game, job.position, job.player.title)
        self._thoughts[self._question] = self.thought
        return self.thought
