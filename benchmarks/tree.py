"""The processor time of the Tree view's frames, with a chess tree of over 50,000 nodes unfolded.

python -m benchmarks.tree
"""

import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = "dummy"

import pygame

from engine.play.players import parse_player
from gameui.shell import FRAME_SECONDS
from tests.lab.using import open_lab, settle
from tests.window.driver import Driver

FRAMES = 100


def report(app, name, act, frames=FRAMES):
    times = []
    for _ in range(frames):
        started = time.thread_time()
        act()
        times.append(1000 * (time.thread_time() - started))
    print(f"| {name} | {statistics.median(times):.1f} | {max(times):.1f} |")


def export(app, path):
    """Frames at the window's own pace, by the wall clock, since a second thread works too."""
    times, began = [], time.perf_counter()
    app.screen.desk.exporter.save(app.screen.view.canvas, path)
    while not path.exists():
        started = time.perf_counter()
        time.sleep(FRAME_SECONDS / 2)
        app.shell.ui.stale = True
        app.frame()
        times.append(1000 * (time.perf_counter() - started - FRAME_SECONDS / 2))
    name = f"Export {path.suffix}, {time.perf_counter() - began:.1f} s in all"
    print(f"| {name} | {statistics.median(times):.1f} | {max(times):.1f} |")


def main():
    with tempfile.TemporaryDirectory() as data:
        os.environ["PLYBOARD_HOME"] = data
        with closing(Driver()) as app:
            view = open_lab(app, "chess")
            view.take_up([parse_player("depth=4,only=minimax")])
            settle(app)
            app.point(view.canvas.pixel_of(view.canvas.tree.root))

            def scroll():
                app.send(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-1.0)
                app.frame()

            print(f"| {view.canvas.tree.size:,} nodes | Median, ms | Worst, ms |")
            print("| --- | --- | --- |")
            report(app, "Unfold all", lambda: app.press(pygame.K_u), frames=1)
            report(app, "Scroll", scroll)
            report(app, "Step", lambda: app.press(pygame.K_RIGHT))
            app.press(pygame.K_f)
            report(app, "Step, zoomed right out", lambda: app.press(pygame.K_RIGHT))
            export(app, Path(data, "tree.png"))
            export(app, Path(data, "tree.dot"))


if __name__ == "__main__":
    main()
