"""Any UCI chess engine as a player, through python-chess."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

import chess
import chess.engine

from engine.play import outside
from engine.play.job import Fault, Job
from engine.play.outside import POPEN_ARGUMENTS, OutsideThinker
from engine.play.players import Player
from engine.play.thinker import OnReport
from engine.play.timing import move_limits
from engine.search.control import Control
from engine.search.report import Finding, Line, Report

READY_SECONDS = 60.0
"""An engine may load tables, or compile as ours does, before it says that it is ready."""
_MATE_SCORE = 30_000
_WANTED = chess.engine.Info.BASIC | chess.engine.Info.SCORE | chess.engine.Info.PV
_ANALYSE_MODE = "UCI_AnalyseMode"

# python-chess warns of every banner and stray line that an engine prints.
logging.getLogger(chess.engine.__name__).addHandler(logging.NullHandler())


class _Protocol(chess.engine.UciProtocol):
    heard = 0.0

    def line_received(self, line: str) -> None:
        self.heard = time.perf_counter()


class UciThinker(OutsideThinker):
    _engine: _Protocol

    def __init__(self, player: Player) -> None:
        super().__init__(player, player.command)
        self._options = dict(player.uci_options)
        self._pinged = 0.0

    async def start(self, arguments: list[str]) -> None:
        # An engine's failure is reported once, as a fault, and not by each wait that it ends.
        asyncio.get_running_loop().set_exception_handler(lambda *_: None)
        transport, self._engine = await _Protocol.popen(arguments, **POPEN_ARGUMENTS)
        self.adopt(transport)
        await self._ask(outside.GRACE_SECONDS, self._engine.initialize())
        # python-chess gives live lines only as analysis, but this is play.
        playing = {_ANALYSE_MODE: "false"} if _ANALYSE_MODE in self._engine.options else {}
        await self._ask(outside.GRACE_SECONDS, self._engine.configure(playing | self._options))
        await self.new_game()

    async def new_game(self) -> None:
        self._engine.send_line("ucinewgame")
        self._engine.first_game = False
        await self._ask(READY_SECONDS, self._engine.ping())

    async def choose(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        board = job.positions[0].scratch_board()
        for move in job.moves:
            board.push(move)
        limit = _limit(job, board.turn)
        allowed = min(limit.time or math.inf, job.clock.own if job.clock else math.inf)
        self._engine.heard = time.perf_counter()
        starting = self._engine.analysis(board, limit, info=_WANTED)
        search = await self._ask(outside.GRACE_SECONDS, starting)

        def watch() -> None:
            if control.stopped:
                search.stop()
            self._check_pulse()

        return await self._ask(allowed + outside.GRACE_SECONDS, _follow(search, on_report), watch)

    async def _ask[T](
        self, seconds: float, work: Awaitable[T], watch: Callable[[], None] = lambda: None
    ) -> T:
        def watch_life() -> None:
            watch()
            if self._engine.returncode.done():
                raise chess.engine.EngineTerminatedError

        try:
            return await self.within(seconds, work, watch_life)
        except chess.engine.EngineTerminatedError:
            status = self._engine.returncode.result()
            raise self.failure(f"ended unexpectedly, with status {status}") from None
        except chess.engine.EngineError as error:
            if isinstance(error.__context__, chess.IllegalMoveError | chess.InvalidMoveError):
                raise self.failure(f"made an illegal move: {error}", Fault.ILLEGAL) from None
            raise self.failure(f"cannot play: {error}") from None

    def _check_pulse(self) -> None:
        """A search without a time limit may be long and silent, but must answer `isready`."""
        silence = time.perf_counter() - self._engine.heard
        if silence > 2 * outside.GRACE_SECONDS:
            raise self.failure(f"gave no sign of life for {silence:.0f} s", Fault.STALL)
        if silence > outside.GRACE_SECONDS and self._pinged < self._engine.heard:
            self._pinged = time.perf_counter()
            self._engine.send_line("isready")


def _limit(job: Job, turn: chess.Color) -> chess.engine.Limit:
    """An outside engine divides the time on its clock itself."""
    own, clock = job.player.limits, job.clock
    limits = own if clock or job.endless else move_limits(own, None)
    limit = chess.engine.Limit(time=limits.seconds, depth=limits.depth, nodes=limits.nodes)
    if clock:
        clocks = (clock.own, clock.opponent)
        limit.white_clock, limit.black_clock = clocks if turn == chess.WHITE else clocks[::-1]
        limit.white_inc = limit.black_inc = clock.increment
    return limit


async def _follow(search: chess.engine.AnalysisResult, on_report: OnReport) -> Report[Any]:
    began = time.perf_counter()
    report: Report[Any] = Report(Finding((Line((), 0.0),)), depth=0, nodes=0, seconds=0.0)
    async for info in search:
        if line := _line(info):
            depth, nodes = info.get("depth", report.depth), info.get("nodes", report.nodes)
            report = Report(Finding((line,)), depth, nodes, time.perf_counter() - began)
            on_report(report)
    move = (await search.wait()).move
    if move != report.move:
        line = replace(report.best, moves=(move,) if move else ())
        report = replace(report, finding=Finding((line,)))
    return replace(report, seconds=time.perf_counter() - began)


def _line(info: chess.engine.InfoDict) -> Line[chess.Move] | None:
    """The best line, unless this is another or its score is only a bound."""
    exact = not info.get("lowerbound") and not info.get("upperbound")
    moves = info.get("pv")
    if not (exact and moves and all(moves) and "score" in info and info.get("multipv", 1) == 1):
        return None
    score = info["score"].relative
    return Line(tuple(moves), score.score(mate_score=_MATE_SCORE), score.mate())
