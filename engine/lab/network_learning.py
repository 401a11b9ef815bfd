"""A network learns from random weights, and plays test games as it goes."""

import random
import time
from collections import deque
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import fmean

import numpy as np

from engine.games.game import AnyGame
from engine.lab.learning import Milestone
from engine.lab.sparring import Ring
from engine.learning.checkpoint import Checkpoint, Effort, save_checkpoint
from engine.play.players import Player
from engine.search.request import Limits, Options

_TEST_GAMES, _TESTS_KEPT = 2, 60
_WARM_UP_ROUNDS = 5
_FILES_KEPT = 4


def learn_network(game: AnyGame, folder: Path, seed: int = 0) -> Iterator[Milestone]:
    """A milestone after each round, without end. The latest weights are files in `folder`."""
    trainer, chance = game.trainer(), np.random.default_rng(seed)
    networks = trainer.untrained(chance).networks
    trainer.begin(Checkpoint(game.name, networks), 1, chance)
    ring, effort, started = Ring(game, random.Random(seed)), Effort(), time.monotonic()

    def saved(name: str) -> Path:
        save_checkpoint(Checkpoint(game.name, networks, effort), folder / name)
        return folder / name

    plain = game.evaluations[-1]
    rivals = {
        "its untrained self": quick_player(network=saved("untrained.npz")),
        f"the {plain} evaluation": quick_player(plain),
    }
    tests = {name: deque[float](maxlen=_TESTS_KEPT) for name in rivals}
    for rounds in count(1):
        done = trainer.run_round(effort, min(rounds / _WARM_UP_ROUNDS, 1.0))
        effort = Effort(effort.games + done.games, effort.positions + done.positions)
        file = saved(f"{rounds}.npz")
        (folder / f"{rounds - _FILES_KEPT}.npz").unlink(missing_ok=True)
        for name, rival in rivals.items():
            players = (quick_player(network=file), rival)
            tests[name].extend(ring.play(players).points for _ in range(_TEST_GAMES))
        yield Milestone(
            time.monotonic() - started,
            effort.games,
            {name.replace("_", " "): float(each) for name, each in done.measures.items()},
            {name: fmean(points) for name, points in tests.items()},
            Options(network=file),
        )


def quick_player(evaluation: str | None = None, network: Path | None = None) -> Player:
    return Player(limits=Limits(1), options=Options(evaluation, hash_megabytes=1, network=network))
