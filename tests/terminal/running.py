"""Runs commands: in this process where that will do, since a new one takes a second to load."""

import contextlib
import io
import json
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from gameui.terminal.commands import run
from gameui.terminal.failures import exit_status

ROOT = Path(__file__).parents[2]
PLYBOARD = [sys.executable, str(ROOT / "main.py")]


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


def plyboard(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = exit_status(lambda: run([str(argument) for argument in arguments]))
    return Ran(status, out.getvalue(), err.getvalue())


@contextlib.contextmanager
def started(*arguments):
    """A command in a process group of its own, as a shell would start it."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*PLYBOARD, *map(str, arguments)]
    with psutil.Popen(command, text=True, bufsize=1, start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
