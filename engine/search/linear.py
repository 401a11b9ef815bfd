"""Evaluations that are a weighted sum of things counted for each side."""

from typing import Annotated, Protocol

import numpy as np

from engine.compiled import inner, kernel, struct
from engine.search.request import MAX_WEIGHTS

_LARGEST_SCORE = 20_000


@struct
class Linear:
    """`counts[0]` are the mover's features and `counts[1]` the opponent's."""

    size: int
    weights: Annotated[np.ndarray, np.int64, (MAX_WEIGHTS,)]
    counts: Annotated[np.ndarray, np.int64, (2, MAX_WEIGHTS)]


class Counted(Protocol):
    linear: Linear

    def count_features(self, counts: np.ndarray) -> None: ...


def set_weights(linear: Linear, weights: tuple[int, ...]) -> None:
    linear.size = len(weights)
    linear.weights[: len(weights)] = weights


@inner
def linear_score(board: Counted) -> int:
    """For the mover, in the weights' unit."""
    linear, total = board.linear, 0
    board.count_features(linear.counts)
    for index in range(linear.size):
        total += linear.weights[index] * (linear.counts[0, index] - linear.counts[1, index])
    return max(-_LARGEST_SCORE, min(total, _LARGEST_SCORE))


@kernel
def count_features(board: Counted) -> None:
    board.count_features(board.linear.counts)
