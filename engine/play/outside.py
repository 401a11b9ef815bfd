"""What every outside engine needs: a process that is found, waited for and always ended."""

import asyncio
import contextlib
import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from engine.play.job import Fault, Job, PlayerError
from engine.play.players import Player
from engine.play.thinker import OnReport, Thinker
from engine.search.control import Control
from engine.search.report import Report

GRACE_SECONDS = 10.0
"""How late an engine may be before it counts as stalled."""
STOP_SECONDS = 1.5
"""How long an engine has to answer once it is told to stop."""
_POLL_SECONDS = 0.02
_DEBIAN_GAMES = "/usr/games"  # Chess engines and gnubg are put there, off many users' PATH.
_WINDOWS = sys.platform == "win32"

# A group of its own keeps Ctrl+C from the engine, and lets us end whatever it starts.
POPEN_ARGUMENTS: dict[str, Any] = {"stderr": subprocess.DEVNULL}
if sys.platform == "win32":
    POPEN_ARGUMENTS["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
else:
    POPEN_ARGUMENTS["process_group"] = 0


def find_program(command: str) -> list[str] | None:
    """The arguments that run a program's name or path, or a command line; None if it is absent."""
    folders = os.pathsep.join([*os.get_exec_path(), _DEBIAN_GAMES])
    readings = [[command]]
    with contextlib.suppress(ValueError):
        readings.append([word.strip('"') for word in shlex.split(command, posix=not _WINDOWS)])
    for program, *arguments in filter(None, readings):
        if found := shutil.which(os.path.expanduser(program), path=folders):  # noqa: PTH111
            return [found, *arguments]
    return None


class OutsideThinker(Thinker):
    """Starts its program when first needed. Its event loop runs only while it is asked."""

    def __init__(self, player: Player, command: str) -> None:
        self.title = player.name or command
        self._command = command
        self._loop = asyncio.new_event_loop()
        self._transport: asyncio.SubprocessTransport | None = None
        self._control = Control()

    def think(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]:
        return self._run(control, lambda: self.choose(job, control, on_report))

    def prepare(self, job: Job, control: Control) -> None:
        self._run(control, self.new_game)

    def close(self) -> None:
        self._loop.run_until_complete(self._end())
        self._loop.close()

    @abstractmethod
    async def start(self, arguments: list[str]) -> None:
        """Run the program with POPEN_ARGUMENTS, `adopt` it at once, and wait until it is ready."""

    @abstractmethod
    async def choose(self, job: Job, control: Control, on_report: OnReport) -> Report[Any]: ...

    async def new_game(self) -> None:
        """Tell the program, if it cares."""

    def adopt(self, transport: asyncio.SubprocessTransport) -> None:
        self._transport = transport

    async def within[T](
        self, seconds: float, work: Awaitable[T], watch: Callable[[], None] = lambda: None
    ) -> T:
        """Wait for the program, calling `watch` now and then. Being late is a stall."""
        task, began = asyncio.ensure_future(work), time.perf_counter()
        try:
            while not (await asyncio.wait([task], timeout=_POLL_SECONDS))[0]:
                watch()
                waited = time.perf_counter() - began
                if self._control.stopped:
                    seconds = min(seconds, waited + STOP_SECONDS)
                if waited > seconds:
                    raise self.failure(f"gave no answer in {waited:.0f} s", Fault.STALL)
            return task.result()
        finally:
            task.cancel()

    def failure(self, what: str, fault: Fault = Fault.CRASH) -> PlayerError:
        return PlayerError(f"{self.title} {what}", fault)

    def _run[T](self, control: Control, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        self._control = control
        if self._transport is None:
            arguments = find_program(self._command)
            if arguments is None:
                raise PlayerError(f"cannot find a program {self._command!r} that can be run")
            try:
                self._loop.run_until_complete(self.start(arguments))
            except OSError as error:
                raise self.failure(f"cannot be run: {error.strerror or error}") from error
        return self._loop.run_until_complete(work())

    async def _end(self) -> None:
        """An engine ends with its input. One that does not is killed."""
        if (transport := self._transport) is None:
            return
        if pipe := transport.get_pipe_transport(0):
            pipe.close()
        await _exit_of(transport, STOP_SECONDS / 5)
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(transport.get_pid(), signal.SIGKILL)
            await _exit_of(transport, STOP_SECONDS)
        transport.close()
        await _exit_of(transport, STOP_SECONDS)


async def _exit_of(transport: asyncio.SubprocessTransport, seconds: float) -> None:
    deadline = time.perf_counter() + seconds
    await asyncio.sleep(_POLL_SECONDS)  # Lets the pipes close.
    while transport.get_returncode() is None and time.perf_counter() < deadline:
        await asyncio.sleep(_POLL_SECONDS)
