"""Samuel's method: a linear evaluation learns from zero weights."""

import math
import random
import time
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from statistics import fmean
from typing import Any, Protocol, cast

import numpy as np

from engine.errors import InputError
from engine.games.explanation import HUNDREDTHS, Features
from engine.games.game import AnyGame
from engine.lab.sparring import Bout, Ring
from engine.play.players import Player
from engine.search.request import LARGEST_WEIGHT, Limits, MoveOrder, Options
from engine.search.techniques import Technique

ROUND_GAMES = 10
WINNING_SHARE = 0.6
"""The learner replaces its frozen copy by scoring at least this in a round."""
EXPLORATION = 0.08
OPENING_PLIES = 2
_TEST_GAMES, _TESTS_KEPT = 2, 20
_FADING = 0.7
"""λ: how much of a position's target comes from the searches after its own."""
_STEP, _STIFFNESS = 0.25, 3.0
_SURE = 3.0
"""A win, on the scale whose hyperbolic tangent is the expected result."""
_GAMES_KEPT = 300
_QUICK = frozenset(
    {Technique.ALPHA_BETA, Technique.ORDERING, Technique.QUIESCENCE, Technique.EXCHANGES}
)


@dataclass(frozen=True, slots=True)
class Milestone:
    """How learning stands. `curves` are the weights, or a network's errors, by name.

    `results` has the share of points lately won from each opponent, `replaced` counts the frozen
    copies that were beaten, and `options` make the engine play with what has been learned.
    """

    seconds: float
    games: int
    curves: Mapping[str, float]
    results: Mapping[str, float]
    options: Options
    replaced: int = 0


class _Counter(Protocol):
    def features(self, position: Any, count: int) -> np.ndarray: ...


def weighted_player(features: Features, weights: tuple[int, ...]) -> Player:
    """Its random move order breaks ties, of which zero weights have nothing else."""
    options = Options(only=_QUICK, hash_megabytes=1, order=MoveOrder.RANDOM, weights=weights)
    return Player(limits=Limits(features.depth), options=options)


def samuel(game: AnyGame, seed: int = 0) -> Iterator[Milestone]:
    """A milestone after each round against the frozen copy, from zero weights, without end."""
    if game.features is None:
        raise InputError(f"{game.name} has no linear evaluation for Samuel's method")
    features, ring = game.features, Ring(game, random.Random(seed))
    learner = _Learner(features, cast(_Counter, ring.searchers[0]))
    start = frozen = learner.player
    tests: deque[float] = deque(maxlen=_TESTS_KEPT)
    ring.play((start, start))  # Whatever must be compiled is, before the clock starts.
    started, replaced = time.monotonic(), 0
    for rounds in count(1):
        points = []
        for _ in range(ROUND_GAMES):
            bout = ring.play((learner.player, frozen), EXPLORATION, OPENING_PLIES)
            learner.study(bout)
            points.append(bout.points)
        player = learner.player
        if fmean(points) >= WINNING_SHARE:
            frozen, replaced = player, replaced + 1
        tests.extend(
            ring.play((player, start), 0, OPENING_PLIES).points for _ in range(_TEST_GAMES)
        )
        weights = player.options.weights
        yield Milestone(
            time.monotonic() - started,
            rounds * ROUND_GAMES,
            {name: each / HUNDREDTHS for name, each in zip(features.names, weights, strict=True)},
            {"zero weights": fmean(tests), "its frozen copy": fmean(points)},
            Options(weights=weights),
            replaced,
        )


class _Learner:
    """Moves each position's evaluation towards the values that the search backed up from there."""

    def __init__(self, features: Features, counter: _Counter) -> None:
        self._features, self._counter = features, counter
        self._scale = features.win / _SURE
        self._weights = np.zeros(len(features.names))
        self._games: deque[tuple[np.ndarray, np.ndarray]] = deque(maxlen=_GAMES_KEPT)

    @property
    def player(self) -> Player:
        hundredths = np.rint(self._weights * self._scale * HUNDREDTHS)
        weights = hundredths.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).astype(int).tolist()
        return weighted_player(self._features, tuple(weights))

    def study(self, bout: Bout) -> None:
        size = len(self._weights)
        counts = np.array([self._counter.features(each, size) for each, _ in bout.searches])
        self._games.append((counts[:, 0] - counts[:, 1], self._targets(bout)))
        differences, targets = (np.concatenate(part) for part in zip(*self._games, strict=True))
        # A Gauss-Newton step, since rare features, like a queen ahead, need far larger ones.
        expected = np.tanh(differences @ self._weights)
        slopes = differences * (1 - expected**2)[:, None]
        curvature = slopes.T @ slopes + _STIFFNESS * np.eye(size)
        pull = slopes.T @ (targets - expected) - _STIFFNESS * self._weights
        self._weights += _STEP * np.linalg.solve(curvature, pull)

    def _targets(self, bout: Bout) -> np.ndarray:
        """Expected results, from -1 to 1."""
        unit = self._scale * self._features.unit_score
        targets = np.array([math.tanh(line.score / unit) for _, line in bout.searches])
        later = targets[-1] if bout.outcome is None else 2 * bout.points - 1
        for index in reversed(range(len(targets))):
            later = targets[index] = targets[index] + _FADING * (later - targets[index])
        return targets
