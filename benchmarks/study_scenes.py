"""The library, review, analysis and editor screens, as scenes for `benchmarks.screenshots`."""

import time
from functools import partial

import pygame
from msgspec.structs import replace

from engine.games import GAME_NAMES
from saves.files import read_text
from tests.window.driver import COMMAND
from tests.window.records import random_game

PLIES = 30
DEEP_ENOUGH_SECONDS = 1.0
NAMES = ("Human", "Plyboard")
ANNOTATED = """[Event "Opening notes"] [Date "2026.11.03"] [White "Human"] [Black "Plyboard"]
[Result "1-0"]

{An open game, in which Black takes a pawn too many.} 1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 (3... Bc5
4. c3 (4. b4!? {a gambit} Bxb4 5. c3) 4... Nf6 5. d4) 4. Ng5 d5 5. exd5 Nxd5?! {This lets the
knight be given up on f7, and the king has to walk.} (5... Na5 6. Bb5+ c6 $13) 6. Nxf7 Kxf7
7. Qf3+ Kg8 8. Bxd5+ Qxd5 9. Qxd5+ Be6 10. Qxe6# 1-0
""".replace("] [", "]\n[")


def sample(name):
    if name == "chess":
        return read_text(ANNOTATED).records[0]
    rules = "money" if name == "backgammon" else "standard"
    return random_game(name, PLIES, rules=rules, names=NAMES)


def library(name, app):
    for seed in range(12):
        record = random_game(GAME_NAMES[seed % len(GAME_NAMES)], 4 + seed, seed, names=NAMES)
        app.shell.library.save(replace(record, outcome=None) if seed % 3 else record)
    record = sample(name)
    app.shell.library.save(replace(record, outcome=None) if name == "mancala" else record)
    app.shell.library.save(sample("tictactoe"))
    app.click("Library", "Delete")


def empty_library(app):
    app.click("Library")


def skipped_games(app):
    app.shell.bring_in(ANNOTATED * 2 + ANNOTATED.replace("Kg8", "Kh8") * 9)
    app.until(lambda: app.shell.dialog)


def importing(app):
    app.click("Library")
    app.shell.bring_in(ANNOTATED * 30_000)
    app.until(lambda: any(status.done for status in app.shell.errands.statuses))


def analysis(name, app):
    app.shell.study(sample(name))
    for _ in range(3 if name == "tictactoe" else 9):
        app.press(pygame.K_RIGHT)
    app.tick = 0
    app.until(lambda: app.screen.analyst.thought)
    time.sleep(DEEP_ENOUGH_SECONDS)
    app.press(pygame.K_SPACE)
    app.press(pygame.K_LEFT)
    time.sleep(DEEP_ENOUGH_SECONDS)
    app.time += 1000
    app.frame()
    app.frame()


def review(name, app):
    app.shell.study(sample(name), review=True)
    app.until(lambda: app.screen.reviewing.coach.review)
    app.press(pygame.K_j)
    app.press(pygame.K_j)
    app.time += 60


def second_try(name, app):
    review(name, app)
    app.click("Try it again")


def editor(name, app):
    app.shell.study(sample(name))
    for _ in range(4):
        app.press(pygame.K_RIGHT)
    app.press(pygame.K_e, COMMAND)
    app.press(pygame.K_RIGHT)
    app.press(pygame.K_DELETE)


def study_keys(app):
    app.shell.study(sample("backgammon"))
    app.press(pygame.K_F1)


def choosing_dice(app):
    app.shell.study(sample("backgammon"))
    app.press(pygame.K_RIGHT)
    app.press(pygame.K_RIGHT)
    app.click("Set dice")


SCENES = {
    **{
        f"{stage.__name__.replace('_', '-')}-{name}": partial(stage, name)
        for stage in (library, analysis, review, second_try, editor)
        for name in GAME_NAMES
    },
    **{
        stage.__name__.replace("_", "-"): stage
        for stage in (empty_library, skipped_games, importing, study_keys, choosing_dice)
    },
}
