"""The backgammon evaluations, as cubeless equity before the roll.

A place is a side times BOARD_SIZE, plus the point in that side's own numbering.
"""

import math

import numpy as np

from engine.compiled import kernel, new
from engine.games.backgammon import evaluation as simple
from engine.games.backgammon.chances import POINTS
from engine.games.backgammon.features import ALL_INPUTS, inputs_of_stack
from engine.games.backgammon.judge import NETWORK, SHIPPED_WEIGHTS, VALUE
from engine.games.backgammon.moves import turned
from engine.games.backgammon.position import SIDE_NAMES, Position
from engine.games.backgammon.rules import BAR, BOARD_SIZE
from engine.games.backgammon.selfplay import fill_inputs
from engine.games.backgammon.stack import SLOT_BYTES, BoardStack
from engine.games.explanation import Explanation, Marks, Term, completed
from engine.games.game import Side
from engine.learning.checkpoint import load_checkpoint
from engine.learning.network import softmax


@kernel
def _simple_parts(board: np.ndarray) -> tuple[float, bool, tuple[int, int, int]]:
    return simple.simple_lead(board), simple.in_contact(board), simple.structure_places(board)


def explain(position: Position, evaluation: str) -> Explanation:
    return _network(position) if evaluation == NETWORK else _simple(position)


def _slot(position: Position, side: Side) -> np.ndarray:
    slot = np.zeros(SLOT_BYTES, np.int8)
    slot[:BOARD_SIZE] = position.board if side is position.roller else turned(position.board)
    return slot


def _simple(position: Position) -> Explanation:
    """Its terms add up to the logarithm of the odds, so they share the equity in proportion."""
    lead, contact, _ = _simple_parts(_slot(position, position.roller))
    lead *= position.roller.sign
    weight = simple.RACE_IN_CONTACT if contact else simple.RACE_ALONE
    race = Term("lead in the race", weight * lead, (max(lead, 0), max(-lead, 0)), weight)
    terms = [race, *(_structure_terms(position) if contact else ())]
    odds = sum(term.worth for term in terms)
    equity = math.tanh(odds / 2)
    scale = equity / odds if odds else 0.5
    legend = (
        "Each marked point shows what it adds to the equity, before the roll and the cube."
        " The lead counts in standard deviations of the luck to come."
    )
    return Explanation(equity, tuple(_scaled(term, scale) for term in terms), legend)


def _scaled(term: Term, scale: float) -> Term:
    marks = {place: scale * worth for place, worth in term.marks.items()}
    return Term(term.name, scale * term.worth, term.counts, scale * (term.weight or 0), marks)


def _structure_terms(position: Position) -> list[Term]:
    places: dict[tuple[str, float], dict[int, int]] = {}
    for side in Side:
        board = _slot(position, side)
        blots = ("blots of the side on roll", -simple.BLOT)
        if side is not position.roller:
            blots = ("blots that face the roll", -simple.BLOT_FACING_THE_ROLL)
        kinds = (
            ("useful points held", simple.POINT),
            ("home points held", simple.HOME_POINT),
            blots,
            ("checkers on the bar", -simple.ON_BAR),
        )
        masks = (*_simple_parts(board)[2], int(board[BAR] > 0) << BAR)
        for kind, mask in zip(kinds, masks, strict=True):
            places.setdefault(kind, {}).update(
                (side * BOARD_SIZE + at, int(board[at]) if at == BAR else 1)
                for at in range(BOARD_SIZE)
                if mask >> at & 1
            )
    return [_counted(*kind, counts) for kind, counts in places.items() if counts]


def _counted(name: str, weight: float, counts: dict[int, int]) -> Term:
    """`counts` has the number of things at each place."""
    marks: Marks = {(at,): Side(at // BOARD_SIZE).sign * weight * n for at, n in counts.items()}
    white = sum(count for place, count in counts.items() if place < BOARD_SIZE)
    return Term(name, sum(marks.values()), (white, sum(counts.values()) - white), weight, marks)


def _network(position: Position) -> Explanation:
    network = load_checkpoint(SHIPPED_WEIGHTS, "backgammon").networks[VALUE]
    roller, board = position.roller, _slot(position, position.roller)
    stacks = np.flatnonzero(board).tolist()
    inputs = np.zeros((1 + len(stacks), ALL_INPUTS), np.float32)
    fill_inputs(new(BoardStack), np.tile(board, (len(inputs), 1)), inputs)
    for row, at in enumerate(stacks, 1):
        inputs[row, inputs_of_stack(at, int(board[at]))] = 0
    outputs = network.forward(inputs)[-1]
    # A side that has borne a checker off cannot lose a gammon.
    if position.checkers(roller)[0]:
        outputs[:, np.less(POINTS, -1)] = -np.inf
    if position.checkers(roller.other)[0]:
        outputs[:, np.greater(POINTS, 1)] = -np.inf
    equity, *hidden = (roller.sign * softmax(outputs) @ POINTS).tolist()
    terms = {}
    for at, rest in zip(stacks, hidden, strict=True):
        side, point = (roller, at) if board[at] > 0 else (roller.other, BAR - at)
        name = f"{SIDE_NAMES[side]}’s {'bar' if point == BAR else f'{point}-point'}"
        place = side * BOARD_SIZE + point
        terms[place] = Term(name, equity - rest, marks={(place,): equity - rest})
    legend = "Each point shows how much of the equity would go if it were hidden from the network."
    ordered = [terms[place] for place in sorted(terms)]
    return completed(equity, ordered, "race, shots, and the points together", legend)
