"""Gradients that move both evaluations towards the targets of a batch of samples.

The loss is the squared error of the expected result, so that won positions count for little.
"""

from typing import Any

import numpy as np

from engine.compiled import aligned_zeros, count_bits, inner, kernel, lowest_bit, new
from engine.games.chess.bitboards import SQUARES, without_lowest
from engine.games.chess.classical import FULL_PHASE, phase_of, weigh_position
from engine.games.chess.frame import EMPTY, KING, Frame, clear_frame, put
from engine.games.chess.network import CENTIPAWNS, INPUTS, WIDTH, head_of, input_of, view_of
from engine.games.chess.terms import TERMS, WEIGHT_COUNT, Counts
from engine.games.game import chance_of
from engine.learning.network import Network

_RESULT_SHARE = 0.1
"""The rest of a target is the search's score. With more, the network learns games by heart."""
_RIDGE = 2e-6
"""A pull to zero on all classical weights but material, which so takes what they have in common."""
_chance = inner(chance_of)


@inner
def _miss(sample: Any, log_odds: float) -> tuple[float, float]:
    """The error in the expected result, and half the loss's slope at `log_odds`."""
    target = _chance(sample.score / CENTIPAWNS)
    target += _RESULT_SHARE * ((sample.result + 1) / 2 - target)
    chance = _chance(log_odds)
    return chance - target, (chance - target) * chance * (1 - chance)


def classical_gradients(model: Network, samples: np.ndarray) -> tuple[list[np.ndarray], float]:
    """Also returns the root mean square error."""
    weights = model.layers[0]
    slopes = np.zeros((2, len(weights)), np.float32)
    squared = _fit_classical(
        samples, np.ascontiguousarray(weights.T), slopes, new(Frame), new(Counts)
    )
    ridge = _RIDGE * weights
    ridge[TERMS["material"]] = 0
    return [slopes.T / len(samples) + ridge], (squared / len(samples)) ** 0.5


@kernel
def _fit_classical(
    samples: np.ndarray, weights: np.ndarray, slopes: np.ndarray, frame: Frame, counts: Counts
) -> float:
    squared = 0.0
    for sample in samples:
        _count_terms(sample, frame, counts)
        own, other = counts.seen[sample.side], counts.seen[1 - sample.side]
        middlegame = np.float32(phase_of(frame) / FULL_PHASE)
        ending, log_odds = np.float32(1 - middlegame), np.float32(0)
        for index in range(WEIGHT_COUNT):
            worth = middlegame * weights[0, index] + ending * weights[1, index]
            log_odds += np.float32(own[index] - other[index]) * worth
        error, slope = _miss(sample, float(log_odds))
        squared += error * error
        for index in range(WEIGHT_COUNT):
            pull = np.float32(slope) * np.float32(own[index] - other[index])
            slopes[0, index] += middlegame * pull
            slopes[1, index] += ending * pull
            own[index] = other[index] = 0
    return squared


@inner
def _count_terms(sample: Any, frame: Frame, counts: Counts) -> None:
    clear_frame(frame)
    frame.side = sample.side
    for square in range(SQUARES):
        if sample.squares[square] != EMPTY:
            put(frame, sample.squares[square], square)
    weigh_position(frame, counts)


def network_gradients(model: Network, samples: np.ndarray) -> tuple[list[np.ndarray], float]:
    """Also returns the root mean square error."""
    first, heads = _zeros(INPUTS + 1, WIDTH), np.ascontiguousarray(model.layers[1].T)
    first[:] = model.layers[0]
    slopes = _zeros(INPUTS + 1, WIDTH), np.zeros_like(heads)
    inputs, units = np.zeros((2, SQUARES + 1), np.int64), _zeros(2, WIDTH)
    squared = _fit_network(samples, (first, heads), slopes, inputs, units)
    return [slopes[0] / len(samples), slopes[1].T / len(samples)], (squared / len(samples)) ** 0.5


def _zeros(rows: int, columns: int) -> np.ndarray:
    """Rows that start on a cache line are summed a third faster."""
    return aligned_zeros(rows * columns, np.float32).reshape(rows, columns)


@kernel
def _fit_network(
    samples: np.ndarray,
    layers: tuple[np.ndarray, np.ndarray],
    slopes: tuple[np.ndarray, np.ndarray],
    inputs: np.ndarray,
    units: np.ndarray,
) -> float:
    squared = 0.0
    for sample in samples:
        count = _list_inputs(sample, inputs)
        head, head_slopes = layers[1][head_of(count - 1)], slopes[1][head_of(count - 1)]
        log_odds = head[2 * WIDTH]
        for turn in range(2):
            weights = head[turn * WIDTH :]
            log_odds += _forward(layers[0], inputs[turn, :count], units[turn], weights)
        error, slope = _miss(sample, log_odds)
        squared += error * error
        head_slopes[2 * WIDTH] += slope
        for turn in range(2):
            start = turn * WIDTH
            _to_slopes(units[turn], head[start:], head_slopes[start:], np.float32(slope))
            for row in inputs[turn, :count]:
                for unit in range(WIDTH):
                    slopes[0][row, unit] += units[turn, unit]
    return squared


@inner
def _list_inputs(sample: Any, inputs: np.ndarray) -> int:
    """The rows of the first layer that the mover sums, and the opponent: biases and pieces."""
    occupied = 0
    for square in range(SQUARES):
        occupied |= int(sample.squares[square] != EMPTY) << square
    for turn in range(2):
        viewer, king = sample.side ^ turn, 0
        for square in range(SQUARES):
            king += square * (sample.squares[square] == 2 * KING + viewer)
        view, squares = view_of(viewer, king), occupied
        for index in range(count_bits(occupied)):
            square = lowest_bit(squares)
            squares = without_lowest(squares)
            inputs[turn, index] = input_of(sample.squares[square], square, viewer, view)
        inputs[turn, count_bits(occupied)] = INPUTS
    return count_bits(occupied) + 1


@inner
def _forward(first: np.ndarray, rows: np.ndarray, units: np.ndarray, head: np.ndarray) -> Any:
    """Leave one side's clipped sums in `units`, and return their part of the output."""
    for unit in range(WIDTH):
        units[unit] = 0
    for row in rows:
        for unit in range(WIDTH):
            units[unit] += first[row, unit]
    total = np.float32(0)
    for unit in range(WIDTH):
        units[unit] = min(max(units[unit], np.float32(0)), np.float32(1))
        total += units[unit] * units[unit] * head[unit]
    return total


@inner
def _to_slopes(units: np.ndarray, head: np.ndarray, head_slopes: np.ndarray, slope: Any) -> None:
    """Add to the head's slopes, and replace each unit by the slope at its sum."""
    for unit in range(WIDTH):
        level = units[unit]
        head_slopes[unit] += slope * level * level
        units[unit] = (level + level) * head[unit] * slope if level < 1 else np.float32(0)
