"""Pictures of every screen at three sizes and in both themes, to look at after a change.

python -m benchmarks.screenshots FOLDER [--size 1280x800] [--theme dark] [--only NAME]
"""

import argparse
import os
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import pygame

from benchmarks import lab_scenes, study_scenes
from engine.games import GAME_NAMES
from engine.play.record import Ply, TimeControl
from tests.window.driver import COMMAND, Driver
from tests.window.records import random_game, record_of

SIZES = ("900x600", "1280x800", "2560x1440")
THEMES = ("dark", "light")
OPENINGS = {
    "tictactoe": "b2 a3 c3",
    "mancala": "3 6 2 1 5",
    "chess": "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4",
    "backgammon": "31,8/5 6/5,64,24/14,52,24/22 13/8",
}
THINKING_SECONDS = 1.5
WATCHED_PLIES = {"tictactoe": 6, "mancala": 20, "chess": 40, "backgammon": 40}


def opened(name, second, **fields):
    texts = OPENINGS[name].split("," if "," in OPENINGS[name] else " ")
    return record_of(name, "human", second, plies=tuple(map(Ply, texts)), dice_seed=7, **fields)


def home(app):
    app.shell.library.save(opened("chess", "depth=6,time=1"))
    app.shell.go_home()


def first_start(app):
    """Shows the progress only while the engine is still being compiled."""
    app.shell.play(opened("chess", "depth=6,time=1"))


def new_game(name, app):
    app.shell.plan_game(name)


def bad_position(app):
    app.shell.plan_game("chess", "8/8/8/8/8/8/8/K7 w - - 0 1")
    app.frame()
    app.click("Second: UCI engine", "Position")


def new_series(app):
    app.shell.plan_series("chess")


def thinking(name, app):
    app.shell.play(opened(name, "time=30", time_control=TimeControl(600, 5)))
    app.until(lambda: app.screen.sitting.thoughts)
    app.tick = 0
    time.sleep(THINKING_SECONDS)


def preview(name, app):
    thinking(name, app)
    app.frame()
    return [key for key in app.controls if key.startswith("thinking 1.")][:3][-1]


def cube(app):
    plies = tuple(map(Ply, OPENINGS["backgammon"].split(",")))
    app.shell.play(record_of("backgammon", "human", "depth=2", rules="match-5", plies=plies))
    app.tick = 0
    app.until(lambda: any(thought.done for thought in app.screen.sitting.thoughts.values()))


def between_games(app):
    plies = tuple(map(Ply, [*OPENINGS["backgammon"].split(","), "double", "pass"]))
    app.shell.play(record_of("backgammon", "human", "level=2", rules="match-5", plies=plies))


def not_saved(app):
    app.shell.play(random_game("chess", 61, time_control=TimeControl(600)))
    app.screen._autosave.error = "cannot write library.sqlite3: No space left on device"


def series_over(app):
    app.shell.plan_series("mancala")
    app.frame()
    app.click("Games: 2", "Start")
    app.until(lambda: app.screen.series.finished)


def save(app):
    app.shell.play(opened("chess", "human"))
    app.press(pygame.K_s, COMMAND)


def result(app):
    app.shell.play(opened("chess", "human"))
    app.frame()
    app.click("Resign", "Resign")


def engines(app):
    app.shell.play(record_of("chess", "depth=5", "depth=3,eval=shannon"))
    app.until(lambda: len(app.table.moves) > 20)
    app.click("Pause")


def watch(name, app):
    app.shell.plan_series(name)
    app.frame()
    app.click("Start")
    app.until(lambda: app.screen.series.number and len(app.table.moves) >= WATCHED_PLIES[name])
    app.tick = 0


def keys(app):
    app.shell.play(opened("chess", "human"))
    app.press(pygame.K_SLASH, pygame.KMOD_SHIFT, "?")


def settings(app):
    app.click("Settings")


def custom(app):
    app.shell.plan_game("chess")
    app.frame()
    app.click("First: Level", "First level: 5", "Second: Custom")


def rules(app):
    app.shell.play(opened("backgammon", "human"))
    app.frame()
    app.click("Rules")


def dice(app):
    app.shell.play(opened("backgammon", "human"))
    app.frame()
    app.click("Dice")


def typed_dice(app):
    app.shell.play(opened("backgammon", "level=3", typed_dice=True))
    app.until(lambda: app.screen.sitting.awaits_dice)
    app.press(pygame.K_6)
    app.press(pygame.K_2)
    app.press(pygame.K_RETURN)
    app.until(lambda: app.screen.sitting.awaits_dice)
    app.press(pygame.K_4)


def cube_advice(app):
    app.shell.play(opened("backgammon", "human", rules="money"))
    app.press(pygame.K_h)
    app.until(lambda: any(thought.done for thought in app.screen.sitting.thoughts.values()))


def blunder(app):
    app.shell.change(warn_of_blunders=True)
    app.shell.play(record_of("chess", "human", "level=3", plies=(Ply("e4"), Ply("e5"))))
    app.frame()
    app.move("Ba6")
    app.until(lambda: app.shell.dialog)


def missing_engine(app):
    app.shell.play(opened("chess", "uci=no-such-engine"))
    app.until(lambda: app.shell.dialog)


OTHER_STAGES = (
    bad_position, new_series, cube, result, engines, series_over, keys, settings, save,
    missing_engine, between_games, not_saved, custom, rules, dice, typed_dice, cube_advice, blunder,
)  # fmt: skip
SCENES = {
    **study_scenes.SCENES,
    **lab_scenes.SCENES,
    "first-start": first_start,
    "home": home,
    **{
        f"{stage.__name__.replace('_', '-')}-{name}": partial(stage, name)
        for stage in (new_game, thinking, preview, watch)
        for name in GAME_NAMES
    },
    **{stage.__name__.replace("_", "-"): stage for stage in OTHER_STAGES},
}


def shoot(name, folder, sizes, themes):
    """A scene sets the app up, and may return the key of a control to point at."""
    with closing(Driver()) as app:
        pointed = SCENES[name](app)
        app.frame()
        app.tick = 0
        for theme in themes:
            app.shell.change(theme=theme)
            for size in sizes:
                app.resize(tuple(map(int, size.split("x"))))
                if pointed in app.controls:
                    app.point(app.controls[pointed].rect.center)
                pygame.image.save(app.window.surface, folder / f"{name}-{theme}-{size}.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--size", action="append", metavar="WIDTHxHEIGHT")
    parser.add_argument("--theme", action="append", choices=THEMES)
    parser.add_argument("--only", action="append", choices=SCENES, metavar="NAME")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.only or SCENES:
        with tempfile.TemporaryDirectory() as data:
            os.environ["PLYBOARD_HOME"] = data
            shoot(name, arguments.folder, arguments.size or SIZES, arguments.theme or THEMES)
        print(name)


if __name__ == "__main__":
    main()
