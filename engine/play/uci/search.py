"""One search that `go` began, from its first `info` to its `bestmove`."""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace

import chess

from engine.games.chess.game import GAME
from engine.games.chess.position import Position
from engine.games.level import Level
from engine.play.levels import think_at_level
from engine.play.seating import new_seed
from engine.play.uci.go import Go
from engine.play.uci.settings import MILLISECONDS
from engine.search.control import Control
from engine.search.deepening import Searcher, think
from engine.search.report import Report, Source
from engine.search.request import Request

NO_MOVE = "bestmove 0000"


class Search:
    """Starts at once, in its own thread."""

    def __init__(
        self,
        searcher: Searcher[Position, chess.Move],
        request: Request[Position, chess.Move],
        go: Go,
        send: Callable[[str], None],
        level: Level | None,
    ) -> None:
        self._think = functools.partial(think_at_level, GAME, level, new_seed()) if level else think
        self._go, self._send = go, send
        self._control = Control()
        self._may_answer = threading.Event()
        self._answered = False
        if go.ponder:
            request = replace(request, limits=replace(go.limits, seconds=None, target_seconds=None))
        elif not go.infinite:
            self._may_answer.set()
        self._thread = threading.Thread(target=self._run, args=(searcher, request), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return not self._answered

    def ponder_hit(self) -> None:
        """The expected move was played: the clock runs from now."""
        if self._go.ponder and not self._may_answer.is_set():
            self._control.start_clock(self._go.limits)
            self._may_answer.set()

    def stop(self) -> None:
        """Return once the move has been sent."""
        self._control.stop()
        self._may_answer.set()
        self._thread.join()

    def _run(
        self, searcher: Searcher[Position, chess.Move], request: Request[Position, chess.Move]
    ) -> None:
        # If the program has gone, the end of its input ends this process.
        with contextlib.suppress(BrokenPipeError):
            report = self._think(searcher, request, self._control, self._on_depth)
            self._may_answer.wait()
            self._tell(report)
            self._answered = True
            self._send(bestmove(report))

    def _on_depth(self, report: Report[chess.Move]) -> None:
        self._tell(report)
        if self._go.mate and 0 < (report.best.mate or 0) <= self._go.mate:
            self._control.stop()

    def _tell(self, report: Report[chess.Move]) -> None:
        self._send("\n".join(_info_lines(report)))


def _info_lines(report: Report[chess.Move]) -> Iterator[str]:
    speed = round(report.nodes / report.seconds) if report.seconds else 0
    work = f"nodes {report.nodes} nps {speed} time {round(report.seconds * MILLISECONDS)}"
    # Programs pass over a line of depth 0, which is what a table gives.
    depth = 1 if report.finding.source is Source.TABLE else report.depth
    for rank, line in enumerate(report.finding.lines, 1):
        score = f"cp {round(line.score)}" if line.mate is None else f"mate {line.mate}"
        moves = " ".join(["", "pv", *map(chess.Move.uci, line.moves)]) if line.moves else ""
        yield f"info depth {depth} multipv {rank} score {score} {work}{moves}"


def bestmove(report: Report[chess.Move]) -> str:
    if report.move is None:
        return NO_MOVE
    return "bestmove " + " ponder ".join(move.uci() for move in report.best.moves[:2])
