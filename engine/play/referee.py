"""Plays one game of a match between two computer players, and names any fault."""

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.games.game import Side
from engine.play.adjudication import Adjudicator
from engine.play.engine_thread import Answer, EngineThread
from engine.play.job import Fault, Job, PlayerError
from engine.play.record import Record
from engine.play.schedule import side_of_first
from engine.play.table import Table
from engine.play.timing import move_limits
from engine.tables import mend

STALL_SECONDS = 30.0
"""How late an answer may be. An outside engine is given up sooner, by its own thinker."""
_POLL_SECONDS = 0.1


class AbandonedError(Exception):
    """The match was stopped in mid-game."""


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game with its number in the schedule. `message` explains the `fault`."""

    number: int
    record: Record
    fault: Fault | None = None
    message: str = ""


class Referee:
    """Keeps both players from game to game. `stopped` says that the match has been called off."""

    def __init__(self, stopped: Callable[[], bool] = lambda: False) -> None:
        self._stopped = stopped
        self._engine = EngineThread()

    def play(self, number: int, record: Record, adjudicate: bool = False) -> Result:
        """Raises PlayerError if a player cannot even be started, and AbandonedError."""
        table = Table(record, paused=True)
        for side in Side:
            job = Job(table.game, table.players[side], table.positions, seat=_seat(number, side))
            self._engine.prepare(job)
            self._answer(job, math.inf)
        table.pause(False)
        try:
            self._play_out(table, number, Adjudicator() if adjudicate else None)
        except PlayerError as error:
            table.forfeit(table.mover, error.fault.value)
            return Result(number, table.record, error.fault, str(error))
        finally:
            self._engine.cancel()
        if table.ended_on_time:
            message = f"{table.player.title} ran out of time"
            return Result(number, table.record, Fault.TIMEOUT, message)
        return Result(number, table.record)

    def mend_tables(self) -> None:
        """Between games, where no clock runs: rebuild those that a search has found damaged."""
        with contextlib.suppress(AbandonedError):
            mend(lambda *_: self._check_not_stopped())

    def close(self) -> None:
        self._engine.close()

    def _play_out(self, table: Table, number: int, adjudicator: Adjudicator | None) -> None:
        while table.outcome is None:
            job, mover = table.job(), table.mover
            if job is None:
                table.advance()
                continue
            self._engine.ask(replace(job, seat=_seat(number, mover)))
            report = self._answer(job, _allowed_seconds(job)).report
            assert report is not None
            table.obey(report)
            chance = table.game.winning_chance(report.best) if report.depth else None
            if outcome := adjudicator and adjudicator.hear(mover, chance):
                table.end(outcome)

    def _answer(self, job: Job, allowed: float) -> Answer:
        began, answer = time.perf_counter(), None
        while answer is None:
            self._check_not_stopped()
            if (waited := time.perf_counter() - began) > allowed + STALL_SECONDS:
                self._engine.close()  # Its thread may never come back.
                self._engine = EngineThread()
                message = f"{job.player.title} gave no answer in {waited:.0f} s"
                raise PlayerError(message, Fault.STALL)
            answer = self._engine.wait(_POLL_SECONDS)
        if answer.error is not None:
            raise answer.error
        return answer

    def _check_not_stopped(self) -> None:
        if self._stopped():
            raise AbandonedError


def _seat(number: int, side: Side) -> bool:
    """A player keeps its seat, and so its process, when the sides are swapped."""
    return side is side_of_first(number)


def _allowed_seconds(job: Job) -> float:
    return job.clock.own if job.clock else move_limits(job.player.limits, None).seconds or math.inf
