"""A run of training: rounds of self-play and learning, under a falling rate, with checkpoints."""

import time
from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engine.errors import InputError
from engine.learning.checkpoint import Checkpoint, Effort, load_checkpoint, save_checkpoint
from engine.learning.network import Network

_WARM_UP_ROUNDS = 10
_STEADY_SHARE = 0.3
"""The rate is full for this share of a run, and then falls in a straight line to zero."""
_CHECKPOINT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Round:
    """What one round played. `measures` name the errors on its positions, before learning."""

    games: int
    positions: int
    measures: Mapping[str, float]


class Trainer(ABC):
    """One game's way of learning from its own play."""

    game: str
    shipped: Path
    """The weights that the game plays with."""

    @abstractmethod
    def untrained(self, chance: np.random.Generator) -> Checkpoint: ...

    def fits(self, stored: Network, untrained: Network) -> bool:
        """Whether the kernels, which check no bounds, can take `stored` in the other's place."""
        return [each.shape for each in stored.layers] == [each.shape for each in untrained.layers]

    def keep_samples_beside(self, out: Path) -> None:  # noqa: B027
        """Told where the weights go, before `begin`, for a trainer that stores its games too."""

    @abstractmethod
    def begin(self, start: Checkpoint, threads: int, chance: np.random.Generator) -> None:
        """Take up these networks, which each round will change in place."""

    @abstractmethod
    def run_round(self, effort: Effort, rate: float) -> Round:
        """Play and learn for about a second. `rate` is a share of the full learning rate."""


@dataclass(frozen=True, slots=True)
class Plan:
    """Train for `seconds`, keeping the weights in `out`.

    An `out` that exists is carried on: its run is finished first if it was cut short. Otherwise
    the run begins from the weights in `start`, or from random ones.
    """

    out: Path
    seconds: float
    threads: int = 1
    start: Path | None = None
    seed: int = 0


def train(trainer: Trainer, plan: Plan) -> Generator[tuple[Effort, Round]]:
    """Yield after each round. The weights are saved each minute, and however the run ends."""
    checkpoint = _first_checkpoint(trainer, plan)
    first = effort = checkpoint.effort
    save_checkpoint(checkpoint, plan.out)
    trainer.keep_samples_beside(plan.out)
    trainer.begin(checkpoint, plan.threads, np.random.default_rng([plan.seed, first.positions]))
    saved = started = time.monotonic()
    cpu_started = time.process_time()
    rounds = 0
    try:
        while effort.run_seconds < effort.planned_seconds:
            rounds += 1
            done = trainer.run_round(effort, _rate(effort, rounds))
            effort = Effort(
                effort.games + done.games,
                effort.positions + done.positions,
                first.core_seconds + time.process_time() - cpu_started,
                first.run_seconds + time.monotonic() - started,
                first.planned_seconds,
            )
            if time.monotonic() - saved > _CHECKPOINT_SECONDS:
                save_checkpoint(Checkpoint(trainer.game, checkpoint.networks, effort), plan.out)
                saved = time.monotonic()
            yield effort, done
    finally:
        save_checkpoint(Checkpoint(trainer.game, checkpoint.networks, effort), plan.out)


def _first_checkpoint(trainer: Trainer, plan: Plan) -> Checkpoint:
    """A network that the file lacks starts untrained."""
    source = plan.out if plan.out.exists() else plan.start
    untrained = trainer.untrained(np.random.default_rng(plan.seed))
    stored = untrained if source is None else load_checkpoint(source, trainer.game)
    for name, network in stored.networks.items():
        if name not in untrained.networks or not trainer.fits(network, untrained.networks[name]):
            raise InputError(f"{source} has a {name!r} network that does not fit this version")
    past = effort = stored.effort
    if source != plan.out or past.run_seconds >= past.planned_seconds:
        effort = Effort(past.games, past.positions, past.core_seconds, planned_seconds=plan.seconds)
    return Checkpoint(trainer.game, {**untrained.networks, **stored.networks}, effort)


def _rate(effort: Effort, rounds: int) -> float:
    left = 1 - effort.run_seconds / effort.planned_seconds
    return min(rounds / _WARM_UP_ROUNDS, 1.0) * min(left / (1 - _STEADY_SHARE), 1.0)
