"""Random use of the window, offscreen. It ends with a traceback at the first crash.

python -m benchmarks.monkey [--events 100000] [--seed 1]

Each visit opens the app on an empty data folder, uses several screens at random, and closes
it. Visit N of a run is the first of a run with `--seed N`, but for the timing of the engine.
"""

import argparse
import itertools
import os
import random
import tempfile
from collections import Counter
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame

from engine.games import GAME_NAMES, load_game
from engine.play.record import TimeControl
from saves.library import Library
from tests.window.driver import COMMAND, fresh_app
from tests.window.monkey import Monkey, assert_all_legal, cage
from tests.window.records import random_game, record_of

STARTS_A_VISIT = 6
MOST_STEPS = 60
"""From one start. The monkey soon strays from a game, and seldom finds its way back."""
PLAYERS = ("human", "human", "human", "level=1", "level=3", "time=1", "random")


def start(app, chance):
    name = chance.choice(GAME_NAMES)
    rules, shell = chance.choice(load_game(name).rule_sets), app.shell
    record = random_game(name, chance.randrange(2, 30), chance.getrandbits(32), rules)
    game_id = shell.library.save(record)
    shell.change(last_game=name, warn_of_blunders=chance.random() < 0.3)
    match chance.choice(["game"] * 5 + ["form", "series", "library", "study", "review", "editor"]):
        case "game":
            fields = {
                "time_control": chance.choice([None, TimeControl(30, 1)]),
                "strict": chance.random() < 0.1,
                "typed_dice": chance.random() < 0.1,
            }
            shell.play(record_of(name, *chance.choices(PLAYERS, k=2), rules=rules, **fields))
        case "form":
            shell.plan_game(name)
        case "series":
            shell.plan_series(name)
            app.press(pygame.K_RETURN)
        case "library":
            shell.show_library()
        case "editor":
            shell.study(record, game_id)
            app.press(pygame.K_e, COMMAND)
        case other:
            shell.study(record, game_id, review=other == "review")
    app.frame()


def visit(seed, counts):
    chance = random.Random(seed)
    with (
        tempfile.TemporaryDirectory() as folder,
        cage(chance, Path(folder)),
        fresh_app(size=(900, 600)) as app,
    ):
        monkey = Monkey(app, chance)
        for _ in range(STARTS_A_VISIT):
            start(app, chance)
            for _ in range(chance.randrange(MOST_STEPS)):
                counts[f"steps on {type(app.screen).__name__}"] += 1
                monkey.step()
        start(app, chance)
        monkey.close()
        with Library() as library:
            assert_all_legal(library)
    counts.update(monkey.deeds, events=app.events, visits=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    options, counts = parser.parse_args(), Counter()
    for seed in itertools.count(options.seed):
        print(f"visit {seed}, after {counts['events']:,} events", end="\r", flush=True)
        visit(seed, counts)
        if counts["events"] >= options.events:
            break
    print("\nNo crash.")
    for what, count in sorted(counts.items()):
        print(f"{what:36}{count:10,}")


if __name__ == "__main__":
    main()
