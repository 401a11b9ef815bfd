"""Our own computer players, and the choice of a thinker for each kind of player."""

import functools
import gc
import random
import threading
from dataclasses import replace
from typing import Any

from engine.games.game import AnyGame
from engine.play.aids import if_usable, open_book, open_tablebase
from engine.play.avoiding import think_avoiding
from engine.play.books import book_report, uses_book
from engine.play.experience import regrets
from engine.play.job import Job, PlayerError
from engine.play.levels import level_limits, level_options, think_at_level
from engine.play.players import Kind, Player
from engine.play.thinker import OnReport, Thinker
from engine.play.timing import move_limits
from engine.search.control import Control
from engine.search.deepening import Searcher, think
from engine.search.report import Finding, Line, Report
from engine.search.request import Limits, Options, Request
lazy from engine.play.gnubg_thinker import GnubgThinker
lazy from engine.play.uci.thinker import UciThinker

PONDER_SECONDS = 60.0
_WARM_UP = Limits(depth=2)


def new_thinker(game: AnyGame, player: Player) -> Thinker:
    thinker: Thinker
    match player.kind:
        case Kind.ENGINE:
            thinker = SearchThinker(game)
        case Kind.RANDOM:
            thinker = RandomThinker()
        case Kind.UCI:
            thinker = UciThinker(player)
        case Kind.GNUBG:
            thinker = GnubgThinker(player)
        case Kind.HUMAN:
            raise PlayerError(f"{player.title} is no computer player")
    return Ponderer(thinker) if player.ponder else thinker


def warm_up(game: AnyGame, searcher: Searcher[Any, Any], options: Options) -> None:
    """Compile or load all that a search with these options needs."""
    position = game.position()
    if game.may_roll(position):
        position = game.after(position, game.roll(position, random.Random(0)))
    think(searcher, Request((position,), _WARM_UP, options))
    searcher.forget()
    _spare_from_collection(game.name)


@functools.cache
def _spare_from_collection(_name: str) -> None:
    """Once a game: each full collection would walk all of Numba's objects, holding up a move."""
    gc.freeze()


class SearchThinker(Thinker):
    def __init__(self, game: AnyGame) -> None:
        self._searcher = game.searcher()
        self._is_warm = False

    def think(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        job = _spelled_out(job)
        lost = regrets(job.game, job.positions, job.moves, job.past)
        if job.in_play and uses_book(job.player.options):
            book = if_usable(open_book, job.game, job.player.book)
            if report := book_report(job.game, book, job.position, job.seed, lost):
                return report
        limits = job.player.limits if job.endless else move_limits(job.player.limits, job.clock)
        tablebase = if_usable(open_tablebase, job.game, job.player.syzygy)
        request: Request[Any, Any] = Request(
            job.positions, limits, job.player.options, job.root_moves, tablebase
        )
        game, searcher = job.game, self._searcher
        if job.player.level and (level := game.levels[job.player.level - 1]).error:
            return think_at_level(game, level, job.seed, searcher, request, control, on_report)
        return think_avoiding(game, searcher, request, lost, control, on_report)

    def prepare(self, job: Job, control: Control) -> None:
        if self._is_warm:
            self._searcher.forget()
        else:
            warm_up(job.game, self._searcher, _spelled_out(job).player.options)
            if_usable(open_book, job.game, job.player.book)  # Before any clock runs.
            self._is_warm = True


def _spelled_out(job: Job) -> Job:
    """The job with the limits and options that its player's level stands for, if it has one."""
    player = job.player
    if player.level is None:
        return job
    level = job.game.levels[player.level - 1]
    limits, options = level_limits(level, player.limits), level_options(level, player.options)
    return replace(job, player=replace(player, limits=limits, options=options))


class RandomThinker(Thinker):
    def think(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        choices: list[tuple[Any, ...]] = [(move,) for move in job.game.legal_moves(job.position)]
        if job.game.may_roll(job.position) or not choices:
            choices.append(())
        line = Line(random.Random(job.seed).choice(choices), score=0.0)
        return Report(Finding((line,)), depth=0, nodes=0, seconds=0.0)


class Ponderer(Thinker):
    """After each answer, searches the position that it expects to be asked about next.

    If that position comes, its search finds the work waiting in the hash table.
    """

    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._control = Control()
        self._thread: threading.Thread | None = None
        self._error: Exception | None = None

    def think(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        self.rest()
        if self._error is not None:
            raise self._error
        report = self._thinker.think(job, control, on_report)
        if expected := _expected_job(job, report):
            self._control = Control()
            self._thread = threading.Thread(target=self._ponder, args=(expected,), daemon=True)
            self._thread.start()
        return report

    def prepare(self, job: Job, control: Control) -> None:
        self.rest()
        self._thinker.prepare(job, control)

    def rest(self) -> None:
        self._control.stop()
        if self._thread is not None:
            self._thread.join()

    def close(self) -> None:
        self.rest()
        self._thinker.close()

    def _ponder(self, job: Job) -> None:
        try:
            self._thinker.think(job, self._control, lambda _: None)
        except Exception as error:  # The next request reports it.
            self._error = error


def _expected_job(job: Job, report: Report[Any]) -> Job | None:
    """The mover's next job if its best line is played, provided that the opponent moves first."""
    game, positions, line = job.game, job.positions, report.best.moves
    for count, move in enumerate(line, 1):
        positions += (game.after(positions[-1], move),)
        if game.mover(positions[-1]) is game.mover(job.position):
            if count == 1 or game.outcome(positions):
                return None
            player = replace(job.player, limits=replace(job.player.limits, seconds=PONDER_SECONDS))
            moves = job.moves + line[:count]
            return replace(job, player=player, positions=positions, moves=moves, clock=None)
    return None
