"""The processor time of each screen's frames while it is used, also on very large games.

python -m benchmarks.screens [--only PART] [--size 1280x800]
The window is a real one, on a virtual screen (Xvfb).
"""

import argparse
import os
import random
import statistics
import time

import pygame
from msgspec.structs import replace

from engine.games import GAME_NAMES, load_game
from engine.play.record import Ply, replay
from gameui.shell import FRAME_SECONDS
from tests.boards.clicks import clicks
from tests.window.desktop import virtual_desktop
from tests.window.driver import COMMAND, fresh_app
from tests.window.records import long_game, random_game, record_of

LONG_PLIES = 1000
ANNOTATED_PLIES = 160
VARIATIONS, VARIATION_PLIES = 3, 8
COMMENT = "The knight heads for the outpost, and the other side must decide what to give for it."
REPEATS = 100
MOVES = 15


def annotated_game():
    """Every move has a comment and variations, and each variation has one of its own."""
    game, chance = load_game("chess"), random.Random(1)

    def line(position, nested):
        plies = []
        while len(plies) < VARIATION_PLIES and (moves := game.legal_moves(position)):
            move = chance.choice(moves)
            inner = (line(position, False),) if nested and len(plies) == 2 else ()
            plies.append(Ply(game.move_text(position, move), variations=inner))
            position = game.after(position, move)
        return tuple(plies)

    record = long_game(ANNOTATED_PLIES)
    plies = [
        replace(ply, comment=COMMENT, variations=tuple(line(at, True) for _ in range(VARIATIONS)))
        for ply, at in zip(record.plies, replay(record).positions, strict=False)
    ]
    return replace(record, plies=tuple(plies), players=None)


def pointing(app, held=False):
    width, height = app.window.surface.size
    for step in range(REPEATS):
        at = (width * (step * 7 % REPEATS) // REPEATS, height * step // REPEATS)
        app.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(held, 0, 0))
        yield


def pressing(app, key):
    for _ in range(REPEATS):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            app.send(kind, key=key, mod=0, unicode="")
            yield


def moving(app):
    """Moves by clicks, each with its animation."""
    board, chance = app.screen.viewer.board, random.Random(1)
    for _ in range(MOVES):
        for point in clicks(board, chance.choice(board.scene.legal)) if board.scene.legal else ():
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                app.send(kind, pos=point, button=pygame.BUTTON_LEFT)
                yield
        while board.animating:
            yield


def dragging(app, start):
    app.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    yield from pointing(app, held=True)
    app.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=pygame.BUTTON_LEFT)
    yield


def opening(action, *arguments):
    action(*arguments)
    yield


def menus(app):
    yield "Home, pointing", pointing(app)
    app.shell.plan_game("chess")
    yield "New game, pointing", pointing(app)
    app.shell.play(record_of("backgammon"))
    app.shell.show_settings()
    yield "Settings over a game, pointing", pointing(app)


def library(app):
    for seed in range(REPEATS):
        app.shell.library.save(random_game(GAME_NAMES[seed % len(GAME_NAMES)], 60, seed))
    app.shell.show_library()
    yield "Library, stepping", pressing(app, pygame.K_DOWN)


def editor(app):
    app.shell.study(record_of("chess"))
    app.press(pygame.K_e, COMMAND)
    yield "Editor, dragging", dragging(app, next(iter(app.screen.drafting.areas.values())).center)


def long_play(app):
    yield "Game of 1,000 plies, opening", opening(app.shell.play, long_game(LONG_PLIES))
    yield "Game of 1,000 plies, moving", moving(app)
    yield "Game of 1,000 plies, stepping", pressing(app, pygame.K_LEFT)


def analysis(title, record, app):
    yield f"{title}, opening", opening(app.shell.study, record)
    app.press(pygame.K_END)
    app.until(lambda: app.screen.analyst.thought)
    yield f"{title}, stepping", pressing(app, pygame.K_LEFT)
    yield f"{title}, moving", moving(app)
    yield f"{title}, pointing", pointing(app)


def long_analysis(app):
    yield from analysis("Analysis of 1,000 plies", long_game(LONG_PLIES), app)


def annotated_analysis(app):
    yield from analysis("Analysis with 960 variations", annotated_game(), app)


def review(app):
    app.shell.study(random_game("chess", 40), review=True)
    app.until(lambda: app.screen.reviewing.coach.review)
    yield "Review, next error", pressing(app, pygame.K_j)


PARTS = {
    part.__name__.replace("_", "-"): part
    for part in (menus, library, editor, long_play, long_analysis, annotated_analysis, review)
}


def milliseconds(app, use):
    """Each frame that is drawn, from its events to its pixels on the screen."""
    times = []
    while True:
        started = time.thread_time()
        if next(use, StopIteration) is StopIteration:
            return times
        if app.frame():
            times.append(1000 * (time.thread_time() - started))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--size", default="1280x800")
    options = parser.parse_args()
    size = tuple(map(int, options.size.split("x")))
    print(f"{'ms':48}{'frames':>8}{'median':>8}{'99%':>8}")
    with virtual_desktop(options.size) as desktop:
        os.environ.update(desktop.variables, SDL_AUDIODRIVER="dummy")
        for name in options.only or PARTS:
            with fresh_app(size=size, tick=FRAME_SECONDS) as app:
                for title, use in PARTS[name](app):
                    if not title.endswith("opening"):
                        app.frame()
                    times = sorted(milliseconds(app, use))
                    median, slow = statistics.median(times), times[int(0.99 * len(times))]
                    print(f"{title:48}{len(times):8}{median:8.1f}{slow:8.1f}", flush=True)
        pygame.display.quit()


if __name__ == "__main__":
    main()
