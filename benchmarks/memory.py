"""Resident memory while two engines play a long series in the window, offscreen.

python -m benchmarks.memory [--game chess] [--moves 7200] [--paced]

At the usual pace an hour holds 7,200 moves at most. Here there is no pace, and the searches are
two and three plies deep, but each move is searched, drawn and saved as ever. With `--paced`, the
app's clock goes on by one frame at a time, so every frame of the usual pace is drawn too.
"""

import argparse
import gc
import os
import sys
import time

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import psutil

from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.players import parse_player
from engine.play.schedule import Schedule
from gameui.playing.series import Series
from gameui.shell import FRAME_SECONDS
from tests.window.driver import fresh_app

PLAYERS = ("depth=3,time=0.005", "depth=2,time=0.005")
READINGS = 8


def readings(app, name, moves, paced=False):
    """Yields the moves and the games so far, the megabytes in use and Python's allocations."""
    series = Series(Schedule(load_game(name), Setup(), tuple(map(parse_player, PLAYERS)), 1), moves)
    if paced:
        app.tick = FRAME_SECONDS
    else:
        app.shell.change(pace=0.0)
    app.shell.watch(series)
    plies = {}
    for reading in range(1, READINGS + 1):
        while sum(plies.values()) < moves * reading // READINGS:
            if not app.frame():
                time.sleep(0.001)
            assert app.shell.dialog is None, app.texts()
            plies[series.number] = len(app.table.moves)
        gc.collect()
        megabytes = psutil.Process().memory_info().rss / 1e6
        yield sum(plies.values()), series.score.games, megabytes, sys.getallocatedblocks()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=GAME_NAMES, default="chess")
    parser.add_argument("--moves", type=int, default=7200)
    parser.add_argument("--paced", action="store_true")
    options = parser.parse_args()
    print(f"{'moves':>8}{'games':>8}{'MB':>8}{'objects':>10}")
    with fresh_app() as app:
        for moves, games, megabytes, objects in readings(
            app, options.game, options.moves, options.paced
        ):
            print(f"{moves:8,}{games:8,}{megabytes:8.1f}{objects:10,}", flush=True)


if __name__ == "__main__":
    main()
