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

_SIGNS = (1, -1)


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
    roller = position.roller
    lead, contact, _ = _simple_parts(_slot(position, roller))
    race = _SIGNS[roller] * lead * (simple.RACE_IN_CONTACT if contact else simple.RACE_ALONE)
    rows = _structure_rows(position) if contact else {}
    odds = race + sum(worth * count for row in rows.values() for _, worth, count in row)
    equity = math.tanh(odds / 2)
    scale = equity / odds if odds else 0.5
    terms = [
        Term("race, in pips", scale * race, (position.pips(Side.FIRST), position.pips(Side.SECOND)))
    ]
    for name, row in rows.items():
        marks: Marks = {(place,): scale * worth * count for place, worth, count in row}
        white = sum(count for place, _, count in row if place < BOARD_SIZE)
        counts = white, sum(count for _, _, count in row) - white
        weights = {scale * worth * _SIGNS[place // BOARD_SIZE] for place, worth, _ in row}
        weight = weights.pop() if len(weights) == 1 else None
        terms.append(Term(name, sum(marks.values()), counts, weight, marks))
    legend = "Each marked point shows what it adds to the equity, before the roll and the cube."
    return Explanation(equity, tuple(terms), legend)


def _structure_rows(position: Position) -> dict[str, list[tuple[int, float, int]]]:
    """For each term: its places, each with the worth of one thing there and their number."""
    rows: dict[str, list[tuple[int, float, int]]] = {}
    for side in Side:
        board = _slot(position, side)
        blot = simple.BLOT if side is position.roller else simple.BLOT_FACING_THE_ROLL
        weights = {
            "useful points held": simple.POINT,
            "home points held": simple.HOME_POINT,
            "blots that can be hit": -blot,
            "checkers on the bar": -simple.ON_BAR,
        }
        masks = (*_simple_parts(board)[2], int(board[BAR] > 0) << BAR)
        for (name, weight), mask in zip(weights.items(), masks, strict=True):
            rows.setdefault(name, []).extend(
                (side * BOARD_SIZE + at, _SIGNS[side] * weight, int(board[at]) if at == BAR else 1)
                for at in range(BOARD_SIZE)
                if mask >> at & 1
            )
    return rows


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
    equity, *hidden = (_SIGNS[roller] * softmax(outputs) @ POINTS).tolist()
    terms = {}
    for at, rest in zip(stacks, hidden, strict=True):
        side, point = (roller, at) if board[at] > 0 else (roller.other, BAR - at)
        name = f"{SIDE_NAMES[side]}’s {'bar' if point == BAR else f'{point}-point'}"
        place = side * BOARD_SIZE + point
        terms[place] = Term(name, equity - rest, marks={(place,): equity - rest})
    legend = "Each point shows how much of the equity goes when the network is not shown it."
    ordered = [terms[place] for place in sorted(terms)]
    return completed(equity, ordered, "race, shots, and the points together", legend)
