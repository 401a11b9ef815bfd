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

_SHARE = 0.5
"""Each pit's share of a pair."""


@kernel
def _margin(weights: np.ndarray, own: int, other: int, pairs: np.ndarray) -> float:
    """Also fills in the weight of each pair of pits, of which the mover's come first."""
    for first in range(2 * PITS):
        for second in range(first):
            weight = weights[weight_index(own, other, first, second)]
            pairs[first, second] = pairs[second, first] = weight
    return margin_to_come(weights, own, other)


def explain(position: Position, evaluation: str) -> Explanation:
    south, north = (position.store(side) for side in Side)
    weight = FEATURES.weights["stores"][0] / HUNDREDTHS
    marks: Marks = {
        (hole(side, STORE),): side.sign * weight * position.store(side) for side in Side
    }
    stores = Term(FEATURES.names[0], weight * (south - north), (south, north), weight, marks)
    if evaluation in FEATURES.weights:
        return Explanation(stores.worth, (stores,), "Only the stones already in a store count.")
    margin, pits = _pit_terms(position)
    legend = "Each pair of pits has a learned worth, by its stones. A pit shows its half of each."
    return completed(stores.worth + margin, (stores, *pits), "limit of the stones in play", legend)


def _pit_terms(position: Position) -> tuple[float, list[Term]]:
    mover, pairs = position.mover, np.zeros((2 * PITS, 2 * PITS))
    weights = shipped_weights()[int(position.empty_capture)]
    margin = _margin(weights, *position.rows, pairs)
    pairs = mover.sign * np.roll(pairs, PITS * mover, axis=(0, 1))
    pits = {
        hole(side, pit): f"{Mancala.side_names[side]}’s pit {pit + 1}"
        for side in Side
        for pit in range(PITS)
    }
    terms = []
    for (place, name), row in zip(pits.items(), pairs.tolist(), strict=True):
        parts = tuple(
            _pair_term(f"shared with {pits[other]}", place, other, weight)
            for other, weight in zip(pits, row, strict=True)
            if other != place
        )
        worth = _SHARE * sum(row)
        terms.append(Term(name, worth, marks={(place,): worth}, parts=parts))
    return mover.sign * margin, terms


def _pair_term(name: str, place: int, other: int, weight: float) -> Term:
    """The pair counts for the side that it favours."""
    counts, worth = (_SHARE, 0.0) if weight >= 0 else (0.0, _SHARE), _SHARE * weight
    return Term(name, worth, counts, abs(weight), {(place,): worth, (other,): worth})
