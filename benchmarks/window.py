"""Start-up, frames, idle CPU and memory of the real window, on a virtual screen (Xvfb, xdotool).

python -m benchmarks.window [--only first-start|start|frames|idle] [--seconds 20] [--size 1280x800]
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from engine.games import GAME_NAMES
from engine.play.compiler import Compiler
from tests.window.desktop import AVAILABLE, virtual_desktop, wait_for

STARTS = 3
SETTLE_SECONDS = 10


def show(what, figure):
    print(f"{what:<62}{figure}", flush=True)


@contextmanager
def empty_home(size):
    """The variables of a user with no games, whose window has this size."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "settings.json").write_text(json.dumps({"window_size": size}))
        yield {"PLYBOARD_HOME": folder}


def first_start(desktop, options):
    for chosen in options.game or ["chess"]:
        with empty_home(options.size) as home, tempfile.TemporaryDirectory() as cache:

            def ready(names, cache=cache):
                return all(any(Path(cache).glob(f"*/kernels/*/{name}.ready")) for name in names)

            started = time.perf_counter()
            with desktop.plyboard("play", chosen, XDG_CACHE_HOME=cache, **home) as process:
                desktop.window_of(process)
                show("First start: window visible", f"{time.perf_counter() - started:.2f} s")
                for what, names in ((chosen, [chosen]), ("all four games", GAME_NAMES)):
                    wait_for(lambda names=names: ready(names), pause=0.1)
                    show(f"First start: {what} ready", f"{time.perf_counter() - started:.1f} s")


def later_starts(desktop, options):
    def until_visible():
        with empty_home(options.size) as home:
            started = time.perf_counter()
            with desktop.plyboard(**home) as process:
                desktop.window_of(process)
                return time.perf_counter() - started

    def until_thought(name):
        started = time.time()
        found = probe(desktop, options, "thought", name)
        return found["at"] - started, found["cpu"]

    visible = statistics.median(until_visible() for _ in range(STARTS))
    show(f"Later start: window visible (median of {STARTS})", f"{visible:.2f} s")
    for name in options.game or GAME_NAMES:
        wall, cpu = statistics.median_low(until_thought(name) for _ in range(STARTS))
        show(f"Later start: first thought on screen, {name}", f"{wall:.2f} s (CPU {cpu:.2f})")


def frames(desktop, options):
    found = probe(desktop, options, "frames", str(options.seconds), *(options.game or GAME_NAMES))
    for what, pairs in found["frames"].items():
        wall, cpu = (
            sorted(1000 * each for each in seconds) for seconds in zip(*pairs, strict=True)
        )
        middle, slow = len(pairs) // 2, int(0.99 * len(pairs))
        figure = f"median {wall[middle]:.1f} ms, 99% {wall[slow]:.1f} ms"
        show(f"Frames, {what} ({len(pairs)})", f"{figure} (CPU {cpu[middle]:.1f}, {cpu[slow]:.1f})")
    show("Most resident memory, over those games in one window", f"{found['bytes'] / 1e6:.0f} MB")


def idle(desktop, options):
    for what, arguments in (("home", ()), ("chess, a person to move", ("play", "chess"))):
        with empty_home(options.size) as home, desktop.plyboard(*arguments, **home) as process:
            desktop.window_of(process)
            time.sleep(SETTLE_SECONDS)
            share = psutil.Process(process.pid).cpu_percent(options.seconds / 2)
            show(f"Idle CPU, {what}", f"{share:.1f}% of a core")


def probe(desktop, options, *arguments):
    with empty_home(options.size) as home:
        command = [sys.executable, "-m", "benchmarks.window_probe", *arguments]
        output = subprocess.check_output(command, env=os.environ | desktop.variables | home)
    return json.loads(output)


PARTS = {"first-start": first_start, "start": later_starts, "frames": frames, "idle": idle}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--game", action="append", choices=GAME_NAMES)
    parser.add_argument("--seconds", type=float, default=20, help="of frames in each game")
    parser.add_argument(
        "--size", type=lambda text: [*map(int, text.split("x"))], default="1280x800"
    )
    options = parser.parse_args()
    if not AVAILABLE:
        parser.error("Xvfb and xdotool must be installed")
    compiler = Compiler()
    for name in GAME_NAMES:
        compiler.wait(name)
    with virtual_desktop("x".join(map(str, options.size))) as desktop:
        for part in options.only or PARTS:
            PARTS[part](desktop, options)


if __name__ == "__main__":
    main()
