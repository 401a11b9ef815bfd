"""A match: the games of a schedule, played in worker processes and scored as they end."""

import atexit
import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from ctypes import c_bool

from engine.errors import InputError
from engine.play.job import Fault, PlayerError
from engine.play.processes import SPAWN, follow_parent, starting_children
from engine.play.record import Record
from engine.play.referee import AbandonedError, Referee, Result
from engine.play.schedule import Schedule
from engine.play.score import Score
from engine.play.statistics import Sprt
from engine.search.request import check_count

MAX_GAMES = 10_000_000
MAX_JOBS = 60  # Windows can wait for no more processes.
_POLL_SECONDS = 0.2

_referee: Referee
"""Each worker process has its own."""


class Match:
    """Up to `games` games, `jobs` at a time. An `sprt` ends the match at its verdict."""

    def __init__(
        self,
        schedule: Schedule,
        games: int,
        jobs: int = 1,
        sprt: Sprt | None = None,
        adjudicate: bool = False,
    ) -> None:
        check_count("games", games, MAX_GAMES)
        check_count("jobs", jobs, MAX_JOBS)
        for player in schedule.players:
            player.check(schedule.game)
            if player.is_human:
                raise InputError("a match is between computer players; a human plays in the window")
        if adjudicate and schedule.game.has_dice:
            raise InputError(
                f"{schedule.game.name} cannot be adjudicated: the dice may still turn it"
            )
        self.schedule, self.games, self.sprt = schedule, games, sprt
        self.score = Score()
        self.verdict: str | None = None
        self._jobs, self._adjudicate = min(jobs, games), adjudicate
        self._stopped = SPAWN.RawValue(c_bool)  # It has no lock for a dying worker to keep.
        self._failure: BaseException | None = None
        self._in_order = Score()
        self._early: dict[int, Result] = {}

    def play(self, on_result: Callable[[Result], None]) -> None:
        """Hand over each game as it ends. Raises PlayerError if the match cannot go on."""
        with ProcessPoolExecutor(self._jobs, SPAWN, _start_worker, (self._stopped,)) as pool:
            try:
                for future in self._ended_games(pool):
                    self._collect(future, on_result)
            except BrokenProcessPool as error:
                self._failure = self._failure or error
            finally:
                self.stop()
        if isinstance(self._failure, BrokenProcessPool):
            self.score.faults[Fault.CRASH] += 1
            raise PlayerError("a process that was playing a game died")
        if self._failure is not None:
            raise self._failure

    def stop(self) -> None:
        """Abandon the games in progress. Any thread may call this, and a signal handler too."""
        self._stopped.value = True

    def _ended_games(self, pool: ProcessPoolExecutor) -> Iterator[Future[Result]]:
        waiting = enumerate(itertools.islice(self.schedule, self.games))
        running: set[Future[Result]] = set()
        while True:
            # One game more than there are workers, so that none waits for its next.
            room = 0 if self._stopped.value else self._jobs + 1 - len(running)
            for number, record in itertools.islice(waiting, room):
                with starting_children():
                    running.add(pool.submit(_play, number, record, self._adjudicate))
            if not running:
                return
            ended, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
            yield from sorted(
                ended, key=lambda game: 0 if game.exception() else game.result().number
            )

    def _collect(self, future: Future[Result], on_result: Callable[[Result], None]) -> None:
        error = future.exception()
        if error is None and self.verdict is None:
            self._count(future.result())
            on_result(future.result())
        elif error is not None and not isinstance(error, AbandonedError):
            self._failure = self._failure or error
            self.stop()

    def _count(self, result: Result) -> None:
        """The test takes games in their scheduled order, or short games would sway it."""
        _add(self.score, result)
        if self.sprt is None:
            return
        self._early[result.number] = result
        while self.verdict is None and self._in_order.games in self._early:
            _add(self._in_order, self._early.pop(self._in_order.games))
            self.verdict = self.sprt.verdict(self._in_order.pairs)
        if self.verdict is not None:
            self.score = self._in_order
            self.stop()


def _add(score: Score, result: Result) -> None:
    assert result.record.outcome is not None
    score.add(result.number, result.record.outcome, result.fault)


def _start_worker(stopped: c_bool) -> None:
    global _referee
    _referee = Referee(lambda: stopped.value)
    follow_parent(_referee.close)
    atexit.register(_referee.close)


def _play(number: int, record: Record, adjudicate: bool) -> Result:
    result = _referee.play(number, record, adjudicate)
    _referee.mend_tables()
    return result
