"""Teaches the guide from real proofs: each traced node shows its outcome and what it cost."""

import numpy as np

from engine.compiled import inner, kernel
from engine.games.mancala import guide
from engine.games.mancala.board import STONE, MancalaBoard, stones_needed
from engine.games.mancala.endgames import fill_table
from engine.games.mancala.searcher import MancalaSearcher
from engine.games.mancala.tables import table_spec
from engine.learning.network import Network
from engine.learning.optimiser import Optimiser
from engine.learning.replay import Replay
from engine.search.alphabeta import search
from engine.search.board import MAX_PLY, NO_MOVE
from engine.search.control import Control
from engine.search.request import MAX_DEPTH
from engine.search.state import State
from engine.search.table import attach, new_buckets
from engine.search.trace import ENTER, LEAVE, MOVE, SEARCHED, Trace
from engine.search.worker import Worker

_LESSON = np.dtype(
    [("inputs", np.int16, guide.ACTIVE_INPUTS), ("reached", np.bool_), ("nodes", np.int32)]
)
_MOST_NODES = 400_000
"""A proof is given up here. The nodes that it has closed by then still teach."""
_NODES_A_ROUND = 1_200_000
_HASH_MEGABYTES = 16
_SPREAD = 8 * STONE
_ALWAYS_KEPT_NODES = 1_000
"""Smaller proofs are so many that only some are kept: in proportion to the root of their size."""
_REPLAY_LESSONS = 2_000_000
_BATCH, _STEPS, _FULL_RATE = 1_024, 80, 0.015
_COST_WEIGHT = 0.25
_BETA, _ENTERED = range(2)


class GuideTrainer:
    """For one rule set. It changes `network` in place."""

    def __init__(
        self, network: Network, empty_capture: bool, table_stones: int, chance: np.random.Generator
    ) -> None:
        self._network, self._optimiser, self._chance = network, Optimiser(network), chance
        self._replay, self._trace = Replay(_REPLAY_LESSONS), Trace(_MOST_NODES)
        self._table = np.zeros(table_spec(table_stones, empty_capture).size, np.int8)
        fill_table(self._table, table_stones, empty_capture, lambda _: None)
        self._buckets, self._control = new_buckets(_HASH_MEGABYTES), Control()
        self._worker = Worker(MancalaBoard)
        board = self._worker.board
        board.is_learned, board.empty_capture = True, empty_capture
        board.table_stones, board.table_address = table_stones, self._table.ctypes.data

    def run_round(self, pair_weights: np.ndarray, roots: np.ndarray, rate: float) -> float:
        """Prove some of the pairs of rows, and learn. Returns the error in the log of the cost."""
        board, nodes = self._worker.board, 0
        board.weights[:] = pair_weights
        guide.install(self._network, board.guides[int(board.empty_capture)])
        for own, other in roots:
            self._replay.add(self._lessons_of_proof(own, other))
            nodes += self._worker.state.nodes
            if nodes >= _NODES_A_ROUND:
                break
        return float(np.mean([self._teach(rate) for _ in range(_STEPS)]))

    def _lessons_of_proof(self, own: int, other: int) -> np.ndarray:
        board, state = self._worker.board, self._worker.state
        board.stack[0].own, board.stack[0].other, board.height = own, other, 0
        techniques = MancalaSearcher.default_techniques
        self._worker.reset(techniques, self._control.flag_address, _MOST_NODES)
        attach(state.table, self._buckets, state.table.age + 1)
        self._trace.attach(state.recorder, lambda _, code: code, unit=1)
        _test_a_margin(board, state, int(self._chance.integers(-_SPREAD, _SPREAD)))
        lessons = np.zeros(state.nodes, _LESSON)
        path = np.zeros((MAX_PLY + 1, 2), np.int64)
        lessons = lessons[: _read_trace(board, self._trace.events, path, lessons)]
        draws = self._chance.random(len(lessons))
        return lessons.compress(draws**2 < lessons["nodes"] / _ALWAYS_KEPT_NODES)

    def _teach(self, rate: float) -> float:
        (lessons,) = self._replay.sample(_BATCH, _REPLAY_LESSONS, self._chance)
        rows = np.arange(len(lessons))
        inputs = np.zeros((len(lessons), guide.INPUTS), np.float32)
        inputs[rows[:, None], lessons["inputs"]] = 1
        signals = self._network.forward(inputs)
        outputs, errors = signals[-1], np.zeros_like(signals[-1])
        errors[:, guide.ODDS] = (1 + np.tanh(outputs[:, guide.ODDS] / 2)) / 2 - lessons["reached"]
        heads = np.where(lessons["reached"], guide.COST_IF_REACHED, guide.COST_IF_MISSED)
        misses = outputs[rows, heads] - np.log(lessons["nodes"])
        errors[rows, heads] = _COST_WEIGHT * misses
        self._optimiser.step(self._network.gradients(signals, errors), rate * _FULL_RATE)
        return float(np.sqrt(np.mean(misses**2)))


@kernel
def _test_a_margin(board: MancalaBoard, state: State, above_estimate: int) -> None:
    """One null window. A second would find much in the hash table, and look too cheap."""
    state.root_count, state.root_depth = board.generate(state.root_moves, False), MAX_DEPTH
    beta = board.evaluate() + above_estimate
    search(board, None, state, 0, MAX_DEPTH, beta - 1, beta, True, NO_MOVE)


@kernel
def _read_trace(board: MancalaBoard, events: np.ndarray, path: np.ndarray, out: np.ndarray) -> int:
    """Follow the search on `board`, for as many nodes as `out` has room. Count the lessons."""
    count = entered = move = 0
    for event in events:
        if event[0] == MOVE:
            move = event[1]
        elif event[0] == ENTER:
            if entered == len(out):
                break
            ply, beta = event[2], event[5]
            board.height = max(ply - 1, 0)
            if ply > 0:
                board.play(move)
            path[ply, _BETA], path[ply, _ENTERED] = beta, entered
            entered += 1
        elif event[0] == LEAVE:
            beta, first = path[board.height]
            if event[1] == SEARCHED:
                _write_inputs(board, beta, out[count].inputs)
                out[count].reached, out[count].nodes = event[2] >= beta, entered - first
                count += 1
            board.undo()
    return count


@inner
def _write_inputs(board: MancalaBoard, beta: int, inputs: np.ndarray) -> None:
    rows = board.rows()
    for place in range(guide.ACTIVE_INPUTS):
        inputs[place] = guide.input_of(rows.own, rows.other, stones_needed(rows, beta), place)
