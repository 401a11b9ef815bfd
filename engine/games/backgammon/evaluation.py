"""The evaluations. Each gives the chance of every outcome for the side on roll."""

import numpy as np

from engine.compiled import count_bits, highest_bit, inner, lowest_bit
from engine.games.backgammon.chances import LOSE, OUTCOMES, WIN
from engine.games.backgammon.features import (
    places_with,
    race_lead,
    set_all_inputs,
    set_checker_inputs,
)
from engine.games.backgammon.rules import BAR, BOARD_SIZE, CHECKERS, HOME
from engine.games.backgammon.stack import BoardStack, turn_board
from engine.games.game import chance_of
from engine.learning.inference import PackedNetwork, propagate

GUIDE_TEMPERATURE = 0.04
"""The equity by which a play is better when the guide's output for it is 1 higher."""

# The weights of `simple`, in log-odds of winning.
RACE_ALONE = 1.7
RACE_IN_CONTACT = 0.6
POINT = 0.1
HOME_POINT = 0.15
BLOT = 0.05
BLOT_FACING_THE_ROLL = 0.15
ON_BAR = 0.15
_CHECKER_PIPS = 2
"""What bearing a checker off wastes, which makes it better than moving one within the board."""
_USEFUL_POINTS = 0b1111111111 << 2 | 0b1111 << 18
_HOME_POINTS = 0b1111 << 3
_chance_of = inner(chance_of)


@inner
def count_side(board: np.ndarray, sign: int) -> tuple[int, int]:
    """The checkers and pips of the mover (`sign` 1) or of the opponent (-1)."""
    checkers = pips = 0
    for place in range(BOARD_SIZE):
        count = max(sign * board[place], 0)
        checkers += count
        pips += count * (place if sign > 0 else BAR - place)
    return checkers, pips


@inner
def in_contact(board: np.ndarray) -> bool:
    ours, theirs = places_with(board, 1, CHECKERS), places_with(board, -CHECKERS, -1)
    return highest_bit(ours) > lowest_bit(theirs)


@inner
def structure_places(board: np.ndarray) -> tuple[int, int, int]:
    """The mover's useful points, home points, and blots that can be hit."""
    points = places_with(board, 2, CHECKERS)
    their_last = lowest_bit(places_with(board, -CHECKERS, -1))
    blots = (places_with(board, 1, 1) & (1 << BAR - HOME) - 1) >> their_last
    return points & _USEFUL_POINTS, points & _HOME_POINTS, blots << their_last


@inner
def _structure(board: np.ndarray, blot_cost: float) -> float:
    useful, home, blots = structure_places(board)
    return float(
        POINT * count_bits(useful)
        + HOME_POINT * count_bits(home)
        - blot_cost * count_bits(blots)
        - ON_BAR * board[BAR]
    )


@inner
def simple_lead(board: np.ndarray) -> float:
    checkers, pips = count_side(board, 1)
    their_checkers, their_pips = count_side(board, -1)
    return race_lead(pips + _CHECKER_PIPS * checkers, their_pips + _CHECKER_PIPS * their_checkers)


@inner
def simple_win_chance(board: np.ndarray, stack: BoardStack) -> float:
    """From the race, blots and points. It knows nothing of gammons."""
    lead = simple_lead(board)
    odds = RACE_ALONE * lead
    if in_contact(board):
        turn_board(board, stack.spare_board)
        odds = RACE_IN_CONTACT * lead + _structure(board, BLOT)
        odds -= _structure(stack.spare_board, BLOT_FACING_THE_ROLL)
    return _chance_of(odds)


@inner
def network_chances(
    network: PackedNetwork, board: np.ndarray, stack: BoardStack, chances: np.ndarray
) -> None:
    """A side that has borne a checker off cannot lose a gammon, whatever the network says."""
    set_all_inputs(board, stack)
    outputs = stack.signals.levels[propagate(network, stack.signals)]
    worst = 0 if count_side(board, 1)[0] == CHECKERS else LOSE
    end = OUTCOMES if count_side(board, -1)[0] == CHECKERS else WIN + 1
    top = outputs[WIN]
    for outcome in range(worst, end):
        top = max(top, outputs[outcome])
    total = np.float32(0)
    for outcome in range(OUTCOMES):
        chances[outcome] = np.exp(outputs[outcome] - top) if worst <= outcome < end else 0
        total += chances[outcome]
    for outcome in range(OUTCOMES):
        chances[outcome] /= total


@inner
def guide_score(guide: PackedNetwork, board: np.ndarray, stack: BoardStack) -> float:
    """How good the play that left this board is, in equity, beside the roll's other plays."""
    set_checker_inputs(board, stack.signals)
    return GUIDE_TEMPERATURE * float(stack.signals.levels[propagate(guide, stack.signals), 0])
