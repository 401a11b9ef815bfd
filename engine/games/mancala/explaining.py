"""The mancala evaluations, hole by hole. A place is an index in `Position.holes`."""

import numpy as np

from engine.compiled import kernel
from engine.games.explanation import HUNDREDTHS, Explanation, Marks, Term, completed
from engine.games.game import Side
from engine.games.mancala.game import FEATURES, Mancala
from engine.games.mancala.pairs import margin_to_come, weight_index
from engine.games.mancala.position import Position, hole
from engine.games.mancala.rules import PITS, STORE
from engine.games.mancala.searcher import shipped_weights

_SIGNS = (1, -1)


@kernel
def _margin(weights: np.ndarray, own: int, other: int, shares: np.ndarray) -> float:
    """Also gives each pit, the mover's first, half the weight of each of its pairs."""
    for first in range(2 * PITS):
        for second in range(first):
            half = weights[weight_index(own, other, first, second)] / 2
            shares[first] += half
            shares[second] += half
    return margin_to_come(weights, own, other)


def explain(position: Position, evaluation: str) -> Explanation:
    south, north = (position.store(side) for side in Side)
    weight = FEATURES.weights["stores"][0] / HUNDREDTHS
    marks: Marks = {
        (hole(side, STORE),): _SIGNS[side] * weight * position.store(side) for side in Side
    }
    stores = Term(FEATURES.names[0], weight * (south - north), (south, north), weight, marks)
    if evaluation in FEATURES.weights:
        return Explanation(stores.worth, (stores,), "Only the stones already in a store count.")
    margin, pits = _pit_terms(position)
    legend = "Each pair of pits has a learned worth, by its stones. A pit shows its half of each."
    return completed(stores.worth + margin, (stores, *pits), "limit of the stones in play", legend)


def _pit_terms(position: Position) -> tuple[float, list[Term]]:
    mover, shares = position.mover, np.zeros(2 * PITS)
    weights = shipped_weights()[int(position.empty_capture)]
    margin = _margin(weights, position.row(mover), position.row(mover.other), shares)
    terms = []
    for side in Side:
        for pit in range(PITS):
            worth = _SIGNS[mover] * float(shares[PITS * (side is not mover) + pit])
            name = f"{Mancala.side_names[side]}’s pit {pit + 1}"
            terms.append(Term(name, worth, marks={(hole(side, pit),): worth}))
    return _SIGNS[mover] * margin, terms
