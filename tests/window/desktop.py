"""A virtual screen, with the real program in a real window on it."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

MAIN = Path(__file__).parents[2] / "main.py"
AVAILABLE = bool(shutil.which("Xvfb") and shutil.which("xdotool"))
PATIENCE_SECONDS = 180


def wait_for(condition, pause=0.02):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return found


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_desktop(size="1600x1000"):
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield Desktop(f":{server.stdout.readline().strip()}")


class Desktop:
    def __init__(self, display):
        self.variables = {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }

    def plyboard(self, *arguments, **variables):
        environment = os.environ | self.variables | variables
        return running([sys.executable, MAIN, *arguments], env=environment)

    def do(self, *arguments):
        command, environment = ["xdotool", *map(str, arguments)], os.environ | self.variables
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    def window_of(self, process):
        """Wait until the process shows a window, and give that the focus."""

        def visible():
            assert process.poll() is None, "the program has ended"
            return self.do("search", "--onlyvisible", "--pid", process.pid).split()

        window = wait_for(visible, pause=0.01)[0]
        self.do("windowfocus", window)
        return window
