"""Teaches the value network from self-play, and the small guide to rank plays as it does."""

from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import numpy as np

from engine.compiled import new
from engine.games.backgammon.chances import POINTS
from engine.games.backgammon.evaluation import GUIDE_TEMPERATURE
from engine.games.backgammon.judge import (
    ENDS,
    GUIDE,
    SHIPPED_WEIGHTS,
    VALUE,
    cubeless_evaluator,
    use_networks,
)
from engine.games.backgammon.selfplay import Lessons, SelfPlayer, add_later_errors, fill_inputs
from engine.games.backgammon.stack import SLOT_BYTES, BoardStack
from engine.learning.checkpoint import Checkpoint, Effort
from engine.learning.network import Network, softmax
from engine.learning.optimiser import Optimiser
from engine.learning.replay import Replay
from engine.learning.training import Round, Trainer

_HIDDEN = {VALUE: (256, 128, 32), GUIDE: (64, 32)}
_GROWN_HIDDEN, _GROWN_TURNS = (384, 192, 64), 100_000_000
"""A narrow value network learns faster at first. A run that begins this late widens it."""
_RATES = {VALUE: 1e-3, GUIDE: 2e-3}
_ACTIVITY_COST = 1e-5
_ROUND_TURNS = 8192
"""A round's learning takes about as long as playing these, so they are for each other thread."""
_PLAYERS_A_THREAD = 6
"""The turns come in small lots, so that all threads finish together."""
_VALUE_BATCH, _VALUE_STEPS = 1024, 18
_GUIDE_BATCH, _GUIDE_STEPS = 512, 6
_REPLAY_TURNS = 1_000_000
_REPLAY_RANKINGS = 200_000
_REPLAY_SHARE = 0.2
"""Only this latest share of all turns is replayed: a young network's targets age quickly."""

# λ starts near 1, which carries the results of games back to their openings. It falls as the
# estimates become worth more than the errors that follow them.
_FINAL_FADING = 0.45
_FADING_HALF_WAY_TURNS = 500_000


class BackgammonTrainer(Trainer):
    game = "backgammon"
    shipped = SHIPPED_WEIGHTS

    def untrained(self, chance: np.random.Generator) -> Checkpoint:
        networks = {
            name: Network.random((inputs, *_HIDDEN[name], outputs), chance)
            for name, (inputs, outputs) in ENDS.items()
        }
        return Checkpoint(self.game, networks)

    def fits(self, stored: Network, untrained: Network) -> bool:
        """The hidden layers may have any size."""
        return stored.is_chained and stored.ends == untrained.ends

    def begin(self, start: Checkpoint, threads: int, chance: np.random.Generator) -> None:
        self._networks = start.networks
        value = start.networks[VALUE]
        if start.effort.positions >= _GROWN_TURNS and value.sizes[1:-1] == _HIDDEN[VALUE]:
            value.widen(_GROWN_HIDDEN, chance)
        self._optimisers = {name: Optimiser(network) for name, network in start.networks.items()}
        self._chance = chance
        self._threads = threads
        self._players = [SelfPlayer(own) for own in chance.spawn(threads * _PLAYERS_A_THREAD)]
        self._turns = _ROUND_TURNS * max(threads - 1, 1)
        self._judge = cubeless_evaluator()
        self._stack = new(BoardStack)
        self._values, self._rankings = Replay(_REPLAY_TURNS), Replay(_REPLAY_RANKINGS)
        use_networks(self._judge, self._networks)
        self._keep(self._play(self._players[0])[1], start.effort)

    def run_round(self, effort: Effort, rate: float) -> Round:
        """One thread learns from the earlier rounds while the judge plays with a copy."""
        use_networks(self._judge, self._networks)
        with ThreadPoolExecutor(self._threads) as pool:
            learning = pool.submit(self._learn, effort, rate)
            played = list(pool.map(self._play, self._players))
        errors = np.concatenate([lessons.errors for _, lessons in played]) @ POINTS
        for _, lessons in played:
            self._keep(lessons, effort)
        measures = {"equity_error": np.sqrt(np.mean(errors**2)), "guide_loss": learning.result()}
        return Round(sum(games for games, _ in played), len(errors), measures)

    def _play(self, player: SelfPlayer) -> tuple[int, Lessons]:
        return player.play(self._judge, self._turns // len(self._players))

    def _learn(self, effort: Effort, rate: float) -> float:
        """Returns the guide's loss."""
        latest = self._turns + int(_REPLAY_SHARE * effort.positions)
        for _ in range(_VALUE_STEPS):
            self._teach_value(latest, rate)
        return fmean(self._teach_guide(latest, rate) for _ in range(_GUIDE_STEPS))

    def _keep(self, lessons: Lessons, effort: Effort) -> None:
        youth = _FADING_HALF_WAY_TURNS / (_FADING_HALF_WAY_TURNS + effort.positions)
        fading = _FINAL_FADING + (1 - _FINAL_FADING) * youth
        add_later_errors(lessons.errors, lessons.follows, fading)
        # A target below zero would reward pushing that output down without end.
        targets = np.maximum(lessons.estimates + lessons.errors, 0)
        self._values.add(lessons.boards, targets / targets.sum(axis=1, keepdims=True))
        has_choice = np.isfinite(lessons.rival_scores[:, 1])
        self._rankings.add(lessons.rival_boards[has_choice], lessons.rival_scores[has_choice])

    def _teach_value(self, latest: int, rate: float) -> None:
        boards, targets = self._values.sample(_VALUE_BATCH, latest, self._chance)
        signals = self._forward(VALUE, boards)
        self._descend(VALUE, signals, softmax(signals[-1]) - targets, rate)

    def _teach_guide(self, latest: int, rate: float) -> float:
        """Returns the equity that the guide's first choice loses, by the value network."""
        boards, scores = self._rankings.sample(_GUIDE_BATCH, latest, self._chance)
        present = np.isfinite(scores)
        signals = self._forward(GUIDE, boards[present].reshape(-1, SLOT_BYTES))
        guesses = scores.copy()
        guesses[present] = signals[-1][:, 0]
        errors = softmax(guesses) - softmax(scores / GUIDE_TEMPERATURE)
        self._descend(GUIDE, signals, errors[present][:, None], rate)
        return float(np.mean(scores[:, 0] - scores[np.arange(len(scores)), guesses.argmax(axis=1)]))

    def _forward(self, name: str, boards: np.ndarray) -> list[np.ndarray]:
        network = self._networks[name]
        inputs = np.zeros((len(boards), network.sizes[0]), np.float32)
        fill_inputs(self._stack, boards, inputs)
        return network.forward(inputs)

    def _descend(
        self, name: str, signals: list[np.ndarray], errors: np.ndarray, rate: float
    ) -> None:
        """`errors` is the gradient of the cross-entropy at the outputs."""
        gradients = self._networks[name].gradients(signals, errors, _ACTIVITY_COST)
        self._optimisers[name].step(gradients, rate * _RATES[name])
