"""GNU Backgammon as a player. Our depth 1 is its 0-ply."""

import asyncio
import contextlib
import json
import subprocess
import time
from pathlib import Path
from typing import Any

from engine.cache import cache_root
from engine.errors import InputError
from engine.games.backgammon.identifiers import position_id
from engine.games.backgammon.moves import CubeAction, Move
from engine.games.backgammon.position import Phase, Position
from engine.play import outside
from engine.play.job import Fault, Job
from engine.play.outside import POPEN_ARGUMENTS, OutsideThinker
from engine.play.players import Player
from engine.play.thinker import OnReport
from engine.search.control import Control
from engine.search.report import Finding, Line, Report

PROGRAM = "gnubg"
DEFAULT_DEPTH = 3
_BRIDGE = Path(__file__).with_name("gnubg_bridge.py")
_SLOWER_PER_PLY = 8
_CENTRE, _OPPONENT, _ROLLER = -1, 0, 1


class _Answers(asyncio.SubprocessProtocol):
    """Queues each JSON line among the program's chatter, and None when it ends."""

    def __init__(self) -> None:
        self.queue: asyncio.Queue[dict[str, Any] | None] = asyncio.Queue()
        self._rest = b""

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            if line.startswith(b"{"):
                self.queue.put_nowait(json.loads(line))

    def process_exited(self) -> None:
        self.queue.put_nowait(None)


class GnubgThinker(OutsideThinker):
    _answers: _Answers
    _input: Any

    def __init__(self, player: Player) -> None:
        super().__init__(player, PROGRAM)

    async def start(self, arguments: list[str]) -> None:
        settings = cache_root() / PROGRAM  # It would write to the user's own settings.
        with contextlib.suppress(OSError):  # It plays without the folder too.
            settings.mkdir(parents=True, exist_ok=True)
        transport, self._answers = await asyncio.get_running_loop().subprocess_exec(
            _Answers,
            *arguments,
            *("--tty", "--quiet", "--no-rc", "-s", str(settings), "-p", str(_BRIDGE)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **POPEN_ARGUMENTS,
        )
        self.adopt(transport)
        self._input = transport.get_pipe_transport(0)
        await self._answer(outside.GRACE_SECONDS)

    async def choose(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        position, depth = job.position, job.player.limits.depth or DEFAULT_DEPTH
        began = time.perf_counter()
        self._input.write(json.dumps(_question(position, depth)).encode() + b"\n")
        patience = _SLOWER_PER_PLY ** max(0, depth - DEFAULT_DEPTH)
        answer = await self._answer(outside.GRACE_SECONDS * patience)
        if position.dice is None:
            line = _cube_line(position, *answer["equities"])
        else:
            line = Line((self._play(job, answer["steps"]),), answer["equity"])
        return Report(Finding((line,)), depth, nodes=0, seconds=time.perf_counter() - began)

    async def _answer(self, seconds: float) -> dict[str, Any]:
        answer = await self.within(seconds, self._answers.queue.get())
        if answer is None:
            raise self.failure("ended unexpectedly; it must be a build with Python")
        return answer

    def _play(self, job: Job, steps: list[list[int]]) -> Any:
        text = " ".join(f"{source}/{max(target, 0)}" for source, target in steps)
        try:
            return job.game.parse_move(job.position, text)
        except InputError as error:
            raise self.failure(f"made an illegal move: {error}", Fault.ILLEGAL) from None


def _question(position: Position, depth: int) -> dict[str, Any]:
    roller = position.roller
    owner = {None: _CENTRE, roller.other: _OPPONENT, roller: _ROLLER}[position.cube_owner]
    score = (position.score[roller.other], position.score[roller])
    match = (position.match_length, score, int(position.crawford))
    return {
        "position": position_id(position),
        "dice": position.dice,
        "cube": (position.cube, owner, _ROLLER, *match),
        "search": {"plies": depth - 1, "cubeful": int(position.has_cube)},
    }


def _cube_line(position: Position, no_double: float, take: float, drop: float) -> Line[Move]:
    """The equities are those of the side on roll."""
    doubled = min(take, drop)
    if position.phase is Phase.DOUBLED:
        return Line((CubeAction.TAKE if take < drop else CubeAction.PASS,), -doubled)
    if position.may_double and doubled > no_double:
        return Line((CubeAction.DOUBLE,), doubled)
    return Line((), no_double)
