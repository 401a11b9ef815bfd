"""What the networks see of a board: its checkers, and a few counts that players make too.

Sets of places are bit masks in the mover's numbering, so a step is a shift to the right.
The weights depend on every input's index and meaning: a change here needs new training.
"""

import numpy as np

from engine.compiled import count_bits, highest_bit, inner, lowest_bit
from engine.games.backgammon.rules import BAR, BOARD_SIZE, CHECKERS, HOME
from engine.games.backgammon.stack import BoardStack, turn_board
from engine.learning.inference import Signals, set_input

# A side's checkers on a place: just one, just two, three or more, and half of those beyond three.
_STACK_INPUTS = 4
_PLACE_INPUTS = 2 * _STACK_INPUTS
_PROGRESS_INPUTS = 7
_BLOCKING_INPUTS = 7
_SHOT_INPUTS = 3
_SIDE_INPUTS = _PROGRESS_INPUTS + _BLOCKING_INPUTS + _SHOT_INPUTS
_RACE_INPUTS = 3
CHECKER_INPUTS = BOARD_SIZE * _PLACE_INPUTS
ALL_INPUTS = CHECKER_INPUTS + 2 * _SIDE_INPUTS + _RACE_INPUTS

_POINTS = (1 << BAR) - 2
_FAR_HOME = BAR - HOME
_OUTFIELD_END = 18
_REACH = 12
_ROLL_PIPS = 8


def _escape_chances() -> np.ndarray:
    """For each pattern of blocks on the next 12 points, how often one checker plays both dice."""
    patterns = np.arange(1 << _REACH)
    free = [patterns >> (_REACH - distance) & 1 == 0 for distance in range(_REACH + 1)]
    rolls = [free[a + b] & (free[a] | free[b]) for a in range(1, 7) for b in range(1, 7)]
    return np.asarray(np.mean(rolls, axis=0), np.float32)


_ESCAPES = _escape_chances()


def inputs_of_stack(place: int, count: int) -> slice:
    """Where the inputs lie that tell of the checkers on a place."""
    first = _PLACE_INPUTS * place + _STACK_INPUTS * (count < 0)
    return slice(first, first + _STACK_INPUTS)


@inner
def _set_stack(signals: Signals, listed: int, first_input: int, count: int) -> int:
    """List one stack's inputs without a branch, and return how many are listed now."""
    size, excess = first_input + max(min(count, 3) - 1, 0), first_input + 3
    signals.levels[0, size] = 1
    signals.active[listed] = size
    listed += count > 0
    signals.levels[0, excess] = np.float32(0.5) * np.float32(count - 3)
    signals.active[listed] = excess
    return listed + (count > 3)


@inner
def set_checker_inputs(board: np.ndarray, signals: Signals) -> None:
    """Checkers borne off take the inputs of the other side's bar, where none can stand."""
    listed = balance = total = 0
    for place in range(BOARD_SIZE):
        count = int(board[place])
        first_input = _PLACE_INPUTS * place + _STACK_INPUTS * (count < 0)
        listed = _set_stack(signals, listed, first_input, abs(count))
        balance += count
        total += abs(count)
    ours, theirs = (total + balance) // 2, (total - balance) // 2
    listed = _set_stack(signals, listed, 0, CHECKERS - ours)
    signals.count = _set_stack(signals, listed, CHECKER_INPUTS - _STACK_INPUTS, CHECKERS - theirs)


@inner
def places_with(board: np.ndarray, fewest: int, most: int) -> int:
    places = 0
    for place in range(BOARD_SIZE):
        places |= int((board[place] >= fewest) & (board[place] <= most)) << place
    return places


@inner
def _set_progress(board: np.ndarray, ours: int, theirs: int, signals: Signals, first: int) -> int:
    """Set how far the mover has to go, and return its pip count."""
    their_last = lowest_bit(theirs)
    pips = to_home = crossovers = to_pass = spare = 0
    for place in range(1, BOARD_SIZE):
        count = max(int(board[place]), 0)
        pips += count * place
        to_home += count * max(place - HOME, 0)
        crossovers += count * ((place - 1) // HOME)
        to_pass += count * max(place - their_last, 0)
        spare += count * max(place - HOME, 0) * (place < _OUTFIELD_END)
    exposed = places_with(board, 1, 1) >> min(their_last, BAR)
    set_input(signals, first, pips / 100)
    set_input(signals, first + 1, to_home / 50)
    set_input(signals, first + 2, crossovers / 10)
    set_input(signals, first + 3, highest_bit(ours) / 24)
    set_input(signals, first + 4, to_pass / 100)
    set_input(signals, first + 5, spare / 50)
    set_input(signals, first + 6, count_bits(exposed) / 4)
    return pips


@inner
def _escapes(blocks: int, place: int) -> float:
    return float(_ESCAPES[blocks << _REACH >> place & (1 << _REACH) - 1])


@inner
def _set_blocking(board: np.ndarray, ours: int, blocks: int, signals: Signals, first: int) -> None:
    """Set how well the opponent's points hold the mover back."""
    fewest_escapes = 1.0
    for place in range(_OUTFIELD_END - 2, BOARD_SIZE):
        fewest_escapes = min(fewest_escapes, _escapes(blocks, place))
    prime, run = 0, blocks
    while run:
        prime, run = prime + 1, run & run >> 1
    stuck_dice = 0
    for die in range(1, 7):
        stuck_dice += ours >> die & _POINTS & ~blocks == 0
    shut_out = count_bits(blocks >> _FAR_HOME) ** 2 / 36
    anchors = places_with(board, 2, CHECKERS) & _POINTS & -1 << _OUTFIELD_END
    set_input(signals, first, 1 - _escapes(blocks, max(highest_bit(ours), 0)))
    set_input(signals, first + 1, 1 - fewest_escapes)
    set_input(signals, first + 2, prime / 6)
    set_input(signals, first + 3, stuck_dice / 3)
    set_input(signals, first + 4, shut_out)
    set_input(signals, first + 5, shut_out * board[BAR])
    set_input(signals, first + 6, max(BAR - lowest_bit(anchors), 0) / 6)


@inner
def _landings(ours: int, on_bar: int, free: int, first: int, second: int) -> int:
    """The points that some checker can land on when the dice are played in this order."""
    landings = 0
    for made in range(4 if first == second else 2):
        entering = made < on_bar
        starts = 1 << BAR if entering else ours & _POINTS | landings
        landed = starts >> (second if made & 1 else first) & free
        if entering and not landed:
            break
        landings |= landed
    return landings


@inner
def _set_shots(board: np.ndarray, ours: int, blocks: int, signals: Signals, first: int) -> None:
    """Set how often the mover can hit one blot or two, and the pips that this costs them."""
    blots = places_with(board, -1, -1) & _POINTS
    if lowest_bit(blots) > highest_bit(ours):
        return
    on_bar, free = int(board[BAR]), _POINTS & ~blocks
    shots = double_shots = pips = 0
    for high in range(1, 7):
        for low in range(1, high + 1):
            landings, ways = _landings(ours, on_bar, free, high, low), 1
            if high != low:
                landings, ways = landings | _landings(ours, on_bar, free, low, high), 2
            hits = landings & blots
            shots += ways * (hits != 0)
            double_shots += ways * (hits & hits - 1 != 0)
            pips += ways * highest_bit(hits | 1)
    set_input(signals, first, shots / 36)
    set_input(signals, first + 1, double_shots / 36)
    set_input(signals, first + 2, pips / (36 * 12))


@inner
def _set_side(board: np.ndarray, signals: Signals, first: int) -> tuple[int, bool]:
    """Set the mover's counts; return its pip count, and whether the sides are in contact."""
    ours, theirs = places_with(board, 1, CHECKERS), places_with(board, -CHECKERS, -1)
    pips = _set_progress(board, ours, theirs, signals, first)
    contact = highest_bit(ours) > lowest_bit(theirs)
    if contact:
        blocks = places_with(board, -CHECKERS, -2) & _POINTS
        _set_blocking(board, ours, blocks, signals, first + _PROGRESS_INPUTS)
        _set_shots(board, ours, blocks, signals, first + _PROGRESS_INPUTS + _BLOCKING_INPUTS)
    return pips, contact


@inner
def race_lead(pips: int, their_pips: int) -> float:
    """The mover's lead, with half a roll for being on roll, in rough standard deviations."""
    return float((their_pips - pips + _ROLL_PIPS / 2) / np.sqrt(2.0 * (pips + their_pips) + 8))


@inner
def set_all_inputs(board: np.ndarray, stack: BoardStack) -> None:
    signals = stack.signals
    set_checker_inputs(board, signals)
    turn_board(board, stack.spare_board)
    pips, contact = _set_side(board, signals, CHECKER_INPUTS)
    their_pips, _ = _set_side(stack.spare_board, signals, CHECKER_INPUTS + _SIDE_INPUTS)
    lead = race_lead(pips, their_pips)
    first = ALL_INPUTS - _RACE_INPUTS
    set_input(signals, first, 0.0 if contact else 1.0)
    set_input(signals, first + 1, lead / np.sqrt(1 + lead * lead))
    set_input(signals, first + 2, 0.0 if contact else min(max(lead, -4.0), 4.0) / 2)
