"""`plyboard train mancala`: the pair weights by temporal differences, and the guide by proofs."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.compiled import inner, kernel
from engine.games.game import Setup, Side
from engine.games.mancala import guide
from engine.games.mancala.game import EMPTY_CAPTURE, GAME
from engine.games.mancala.pairs import (
    WEIGHT_COUNT,
    margin_to_come,
    shift_margin,
)
from engine.games.mancala.proving import GuideTrainer
from engine.games.mancala.rules import PITS, advance, is_over, row_total, stones_in
from engine.games.mancala.searcher import SHIPPED, guide_name
from engine.games.mancala.tables import DEFAULT_STONES
from engine.learning.checkpoint import Checkpoint, Effort
from engine.learning.network import Network
from engine.learning.training import Round, Trainer

_GAMES_A_ROUND = 4_000
_STONES_A_PIT = (3, 4, 4, 4, 5, 6)
_FULL_RATE = 0.05
"""The share of an error that one update takes away."""
_RANDOM_MOVE_ODDS = 4
"""One move in this many is random: a search meets more bad positions than good play does."""
_LUCK_PER_GAME = 64
_ROOT_STONES = (10, 25)
"""Proofs start from played positions, with this many stones more than the table covers."""


@kernel
def _play_and_learn(
    weights: np.ndarray,
    starts: np.ndarray,
    empty_capture: bool,
    luck: np.ndarray,
    rate: float,
    root_stones: np.ndarray,
    roots: np.ndarray,
) -> tuple[int, float]:
    """Move each position's value towards its best move's. Return positions and squared error.

    Each game leaves in `roots` its last position that has at least its `root_stones` in play.
    """
    positions, squared = 0, 0.0
    for game in range(len(starts)):
        own = other = starts[game]
        while not is_over(own, other):
            if row_total(own + other) >= root_stones[game] or own == other == starts[game]:
                roots[game, 0], roots[game, 1] = own, other
            pit, target = _best_move(weights, own, other, empty_capture)
            error = target - margin_to_come(weights, own, other)
            shift_margin(weights, own, other, rate * error)
            chance = luck[positions % len(luck)]
            random_pit = chance // _RANDOM_MOVE_ODDS % PITS
            if chance % _RANDOM_MOVE_ODDS == 0 and stones_in(own, random_pit) > 0:
                pit = random_pit
            own, other, _, _ = advance(own, other, pit, empty_capture)
            positions, squared = positions + 1, squared + error * error
    return positions, squared


@inner
def _best_move(weights: np.ndarray, own: int, other: int, empty_capture: bool) -> tuple[int, float]:
    best_pit, best = 0, -np.inf
    for pit in range(PITS):
        if stones_in(own, pit) > 0:
            first, second, banked, sign = advance(own, other, pit, empty_capture)
            margin = banked + sign * margin_to_come(weights, first, second)
            if margin > best:
                best_pit, best = pit, margin
    return best_pit, best


class MancalaTrainer(Trainer):
    """Each rule set has its own weights, so at most two threads are used."""

    game = "mancala"
    shipped = SHIPPED

    def __init__(self, table_stones: int = DEFAULT_STONES) -> None:
        self._table_stones = table_stones

    def untrained(self, chance: np.random.Generator) -> Checkpoint:
        networks = {}
        for rules in GAME.rule_sets:
            networks[rules] = Network([np.zeros((WEIGHT_COUNT + 1, 1), np.float32)])
            sizes = (guide.INPUTS, guide.WIDTH, guide.OUTPUTS)
            networks[guide_name(rules)] = Network.random(sizes, chance)
        return Checkpoint(self.game, networks)

    def begin(self, start: Checkpoint, threads: int, chance: np.random.Generator) -> None:
        self._networks, self._threads = start.networks, threads
        self._chances = dict(zip(GAME.rule_sets, chance.spawn(len(GAME.rule_sets)), strict=True))
        self._guides = {
            rules: GuideTrainer(
                start.networks[guide_name(rules)], rules == EMPTY_CAPTURE, self._table_stones, own
            )
            for rules, own in self._chances.items()
        }

    def run_round(self, effort: Effort, rate: float) -> Round:
        with ThreadPoolExecutor(self._threads) as threads:
            lessons = list(threads.map(lambda rules: self._learn(rules, rate), GAME.rule_sets))
        positions, squared, cost_error = np.sum(lessons, axis=0)
        measures = {
            "error in stones": float(squared / positions) ** 0.5,
            "error in log cost": float(cost_error) / len(lessons),
        }
        return Round(_GAMES_A_ROUND * len(lessons), int(positions), measures)

    def _learn(self, rules: str, rate: float) -> tuple[int, float, float]:
        chance, weights = self._chances[rules], self._networks[rules].layers[0][:-1, 0]
        rows = [GAME.position(None, Setup(stones=n)).row(Side.FIRST) for n in _STONES_A_PIT]
        roots = np.zeros((_GAMES_A_ROUND, 2), np.int64)
        positions, squared = _play_and_learn(
            weights,
            chance.choice(rows, _GAMES_A_ROUND),
            rules == EMPTY_CAPTURE,
            chance.integers(1 << 30, size=_GAMES_A_ROUND * _LUCK_PER_GAME),
            rate * _FULL_RATE,
            self._table_stones + chance.integers(*_ROOT_STONES, size=_GAMES_A_ROUND),
            roots,
        )
        return positions, squared, self._guides[rules].run_round(weights, roots, rate)
