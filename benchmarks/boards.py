"""The processor time that each board takes to draw, offscreen, over a random game.

python -m benchmarks.boards [--plies N]
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator

from pygame import Rect, Surface

from engine.games import GAME_NAMES, load_game
from gameui.boards import load_view
from gameui.boards.view import AnyView, Scene, Step
from gameui.theme import DARK, Theme

WINDOWS = ((900, 600), (1280, 800), (2560, 1440))
FRAME_SECONDS = 1 / 60
RESIZES = 10
BOARD_SHARE = (0.6, 0.92)
"""Of the window's width and height."""


def random_game(name: str, plies: int) -> Iterator[Scene[object, object]]:
    """Each scene has a best move to mark, as it has beside a thinking engine."""
    game, chance = load_game(name), random.Random(1)
    history, last = [game.position()], None
    for _ in range(plies):
        position = history[-1]
        if game.outcome(history) is not None:
            yield Scene(position, last)
            return
        legal, rolls = game.legal_moves(position), game.may_roll(position)
        move = game.roll(position, chance) if rolls else chance.choice(legal)
        yield Scene(position, last, legal, rolls, best=None if rolls else move)
        last = Step(position, move)
        history.append(game.after(position, move))


def draw_time(view: AnyView, surface: Surface, room: Rect) -> float:
    """In milliseconds."""
    theme = Theme.for_window(DARK, surface.size)
    started = time.thread_time()
    view.draw(surface, room, theme)
    return 1000 * (time.thread_time() - started)


def measure(name: str, window: tuple[int, int], plies: int) -> str:
    surface, now = Surface(window), 0.0
    room = Rect(20, 20, window[0] * BOARD_SHARE[0], window[1] * BOARD_SHARE[1])
    opening, *scenes = random_game(name, plies)
    view = load_view(name)(opening, lambda: now)
    first, frames = draw_time(view, surface, room), []
    for scene in scenes:
        view.show(scene, animate=True)
        while view.needs_draw:
            frames.append(draw_time(view, surface, room))
            now += FRAME_SECONDS
    resizes = [draw_time(view, surface, room.inflate(-8 * i, -8 * i)) for i in range(1, RESIZES)]
    median, slow = statistics.median(frames), statistics.quantiles(frames, n=100)[-1]
    figures = (median, slow, first, statistics.median(resizes))
    return f"{name:11} {window[0]:4}×{window[1]:<4}" + "".join(f"{ms:9.1f}" for ms in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plies", type=int, default=30)
    plies = parser.parse_args().plies
    print(f"{'ms':21}{'median':>9}{'99%':>9}{'first':>9}{'resize':>9}")
    for name in GAME_NAMES:
        for window in WINDOWS:
            print(measure(name, window, plies))


if __name__ == "__main__":
    main()
