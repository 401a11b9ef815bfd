"""`plyboard train chess`: self-play with the newest weights, and both evaluations fitted to it."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.games.chess.board import EVALUATION_CODES, ChessBoard
from engine.games.chess.exchange import VALUES
from engine.games.chess.fitting import classical_gradients, network_gradients
from engine.games.chess.frame import KING
from engine.games.chess.game import CHESS960, GAME
from engine.games.chess.loading import ROW_LENGTH, rows_of
from engine.games.chess.network import (
    CENTIPAWNS,
    HEADS,
    INPUTS,
    LARGEST_OUTPUT_WEIGHT,
    OUTPUT_ONE,
    WIDTH,
)
from engine.games.chess.searcher import ChessSearcher
from engine.games.chess.selfplay import LONGEST_GAME, SAMPLE, are_sound, play_game
from engine.games.chess.terms import TERMS, WEIGHT_COUNT
from engine.games.chess.weights import CLASSICAL, NETWORK, SHIPPED, fits_network, install, widen
from engine.games.game import STANDARD, Setup
from engine.learning.checkpoint import Checkpoint, Effort
from engine.learning.network import Network
from engine.learning.optimiser import Optimiser
from engine.learning.samples import SampleFile
from engine.learning.training import Round, Trainer
from engine.search.control import Control
from engine.search.request import MAX_NODES
from engine.search.table import attach, new_buckets
from engine.search.worker import Worker

_GAMES_A_ROUND = 64
_RANDOM_PLIES = (6, 12)
_CHESS960_SHARE = 0.2
_FEWEST_NODES, _MOST_NODES, _POSITIONS_PER_MORE_NODE = 100, 2_500, 400_000
"""While samples are scarce, many rough ones teach more than a few good ones."""
_NETWORK_PLAYS_FROM = 11_000_000
"""On fewer positions than this, `classical` learns to play better."""
_HASH_MEGABYTES = 0.5
_BATCH = 16_384
_LATEST_SHARE = 0.7
"""Of all positions since the random start: the oldest came from the weakest play."""
_ENOUGH_SAMPLES = 16_000_000
"""Trained weights wait for this many: on fewer they would forget more than they learn."""
_LARGEST_WEIGHT = LARGEST_OUTPUT_WEIGHT / OUTPUT_ONE


class _Lesson(NamedTuple):
    """How one evaluation is fitted. `steps` are taken in a round for each thread that plays."""

    gradients: Callable[[Network, np.ndarray], tuple[list[np.ndarray], float]]
    steps: int
    full_rate: float
    decay: float


_LESSONS = {
    CLASSICAL: _Lesson(classical_gradients, steps=1, full_rate=2e-3, decay=0.005),
    NETWORK: _Lesson(network_gradients, steps=4, full_rate=1.5e-3, decay=0.03),
}


class _Player:
    """One thread's self-play."""

    def __init__(self, chance: np.random.Generator) -> None:
        self._chance, self._control = chance, Control()
        self._buckets = new_buckets(_HASH_MEGABYTES)
        self.worker = Worker(ChessBoard)
        self.worker.reset(ChessSearcher.default_techniques, self._control.flag_address, MAX_NODES)
        attach(self.worker.state.table, self._buckets, 0)

    def play(self, games: Iterator[int]) -> list[np.ndarray]:
        """`games` gives each game's nodes a move, to whichever thread is free first."""
        return [self._play_game(nodes) for nodes in games]

    def _play_game(self, nodes: int) -> np.ndarray:
        rules = CHESS960 if self._chance.random() < _CHESS960_SHARE else STANDARD
        seed, *luck = self._chance.integers(1 << 30, size=1 + self._chance.integers(*_RANDOM_PLIES))
        rows = np.zeros((LONGEST_GAME + 1, ROW_LENGTH), np.int64)
        rows[:1] = rows_of([GAME.position(setup=Setup(rules, seed=int(seed)))])
        samples = np.zeros(LONGEST_GAME, SAMPLE)
        board, state = self.worker.board, self.worker.state
        return samples[: play_game(board, state, rows, np.array(luck), nodes, samples)]


class ChessTrainer(Trainer):
    game = "chess"
    shipped = SHIPPED

    def untrained(self, chance: np.random.Generator) -> Checkpoint:
        """The classical evaluation starts from the textbook values of the pieces alone."""
        classical = np.zeros((WEIGHT_COUNT + 1, 2), np.float32)
        classical[TERMS["material"]] = VALUES[:KING, None] / CENTIPAWNS
        first = Network.random((INPUTS, WIDTH, 1), chance).layers[0]
        heads = Network.random((2 * WIDTH, HEADS), chance).layers[0]
        return Checkpoint(
            self.game, {CLASSICAL: Network([classical]), NETWORK: Network([first, heads])}
        )

    def fits(self, stored: Network, untrained: Network) -> bool:
        return fits_network(stored) if fits_network(untrained) else super().fits(stored, untrained)

    def keep_samples_beside(self, out: Path) -> None:
        self._samples = SampleFile(out.with_suffix(".samples"), SAMPLE)
        self._samples.check(are_sound)

    def begin(self, start: Checkpoint, threads: int, chance: np.random.Generator) -> None:
        self._networks, self._chance = start.networks, chance
        widen(start.networks[NETWORK], chance)
        self._optimisers = {
            name: Optimiser(each, _LESSONS[name].decay) for name, each in start.networks.items()
        }
        self._players = [_Player(own) for own in chance.spawn(threads)]
        self._needed = min(start.effort.positions // 2 + 1, _ENOUGH_SAMPLES)

    def run_round(self, effort: Effort, rate: float) -> Round:
        """One thread first learns from the earlier rounds, while the players have a copy."""
        nodes = min(_FEWEST_NODES + effort.positions // _POSITIONS_PER_MORE_NODE, _MOST_NODES)
        evaluation = NETWORK if effort.positions >= _NETWORK_PLAYS_FROM else CLASSICAL
        for player in self._players:
            install(self._networks, player.worker.board)
            player.worker.board.evaluation = EVALUATION_CODES[evaluation]
        count = _GAMES_A_ROUND * len(self._players)
        games = iter([nodes] * count)
        latest = math.ceil(_LATEST_SHARE * max(effort.positions, len(self._samples)))
        with ThreadPoolExecutor(len(self._players)) as threads:
            learning = threads.submit(self._learn, rate, latest)
            played = threads.map(lambda player: player.play(games), self._players)
            samples = np.concatenate([game for own in played for game in own])
        learning.result()
        errors = {
            f"{name} error": lesson.gradients(self._networks[name], samples)[1]
            for name, lesson in _LESSONS.items()
        }
        self._samples.add(samples)
        return Round(count, len(samples), errors)

    def _learn(self, rate: float, latest: int) -> None:
        if len(self._samples) >= self._needed:
            for name in _LESSONS:
                self._fit(name, rate, latest)

    def _fit(self, name: str, rate: float, latest: int) -> None:
        gradients, steps, full_rate, _ = _LESSONS[name]
        model = self._networks[name]
        for _ in range(steps * len(self._players)):
            batch = self._samples.draw(_BATCH, latest, self._chance)
            self._optimisers[name].step(gradients(model, batch)[0], rate * full_rate)
            for layer in model.layers if name == NETWORK else ():
                layer.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT, out=layer)
