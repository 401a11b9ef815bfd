"""`plyboard train mancala`: temporal-difference learning of the pair weights, from zero."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.compiled import inner, kernel
from engine.games.game import Setup, Side
from engine.games.mancala.game import EMPTY_CAPTURE, GAME
from engine.games.mancala.pairs import (
    WEIGHT_COUNT,
    margin_to_come,
    shift_margin,
)
from engine.games.mancala.rules import PITS, advance, is_over, stones_in
from engine.games.mancala.searcher import SHIPPED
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


@kernel
def _play_and_learn(
    weights: np.ndarray,
    starts: np.ndarray,
    empty_capture: bool,
    luck: np.ndarray,
    rate: float,
) -> tuple[int, float]:
    """Move each position's value towards its best move's. Return positions and squared error."""
    positions, squared = 0, 0.0
    for start in starts:
        own = other = start
        while not is_over(own, other):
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

    game = GAME.name
    shipped = SHIPPED

    def untrained(self, chance: np.random.Generator) -> Checkpoint:
        zeros = np.zeros((WEIGHT_COUNT + 1, 1), np.float32)
        return Checkpoint(self.game, {rules: Network([zeros.copy()]) for rules in GAME.rule_sets})

    def begin(self, start: Checkpoint, threads: int, chance: np.random.Generator) -> None:
        self._networks, self._threads, self._chance = start.networks, threads, chance

    def run_round(self, effort: Effort, rate: float) -> Round:
        rows = [GAME.position(None, Setup(stones=n)).row(Side.FIRST) for n in _STONES_A_PIT]
        with ThreadPoolExecutor(self._threads) as threads:
            lessons = [
                threads.submit(
                    _play_and_learn,
                    network.layers[0].ravel(),
                    self._chance.choice(rows, _GAMES_A_ROUND),
                    rules == EMPTY_CAPTURE,
                    self._chance.integers(1 << 30, size=_GAMES_A_ROUND * _LUCK_PER_GAME),
                    rate * _FULL_RATE,
                )
                for rules, network in self._networks.items()
            ]
        positions, squared = np.sum([lesson.result() for lesson in lessons], axis=0)
        error = float(squared / positions) ** 0.5
        return Round(_GAMES_A_ROUND * len(lessons), int(positions), {"error in stones": error})
