"""The library screen on a large library, and the window's frames during an import.

python -m benchmarks.study [--library N] [--games N]
"""

import argparse
import os
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PLYBOARD_TABLES"] = "off"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from benchmarks.library import FRAME_SECONDS, named, random_games, spread, timed
from engine.games import GAME_NAMES
from saves.files import write_games
from saves.rows import row_from
from tests.window.driver import Driver

QUERY = "player 4711"


def browse(app: Driver) -> None:
    """Each time runs from the event to the finished frame."""
    actions = {
        "open the library": [partial(app.click, "Library")],
        "go to its last game": [partial(app.press, pygame.K_END)],
        f"each letter of {QUERY!r}": [partial(app.type, letter) for letter in QUERY],
    }
    for label, steps in actions.items():
        clock, processor = [], []
        for step in steps:
            started, worked = time.perf_counter(), time.thread_time()
            step()
            clock.append(time.perf_counter() - started)
            processor.append(time.thread_time() - worked)
        print(f"{label}: {spread(clock)}; of processor time, {spread(processor)}")


def drop(app: Driver, path: Path, count: int) -> None:
    frames = []
    with timed(f"import {count:,} dropped games"):
        app.send(pygame.DROPFILE, file=str(path))
        app.frame()
        while app.shell.errands.statuses:
            started = time.perf_counter()
            app.frame()
            frames.append(time.perf_counter() - started)
            time.sleep(FRAME_SECONDS)
    print(f"  frames meanwhile: {spread(frames or [0])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--library", type=int, default=100_000, metavar="N")
    parser.add_argument("--games", type=int, default=10_000, metavar="N")
    arguments, games = parser.parse_args(), random_games()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLYBOARD_HOME"] = folder
        with closing(Driver()) as app:
            app.shell.library.add_imported(map(row_from, named(games, arguments.library)))
            for name in GAME_NAMES:
                app.shell.compiler.wait(name)
            browse(app)
            path = Path(folder) / "games.pgn"
            write_games(path, list(named(games, arguments.games)))
            drop(app, path, arguments.games)


if __name__ == "__main__":
    main()
