"""Guesses at what is not worth searching, and what deserves more. None of them is sound.

Margins are in the evaluation's unit, taking a pawn as 100.
"""

import numpy as np

from engine.compiled import inner
from engine.search.board import MOVE_MASK, NO_MOVE, NO_SCORE, STRUCTURES, SURE_WIN, SelectiveBoard
from engine.search.nodes import bound_of
from engine.search.ordering import HISTORY_LIMIT, history_of, nudged
from engine.search.state import STRUCTURE_SLOTS, Node, State
from engine.search.table import LOWER, UPPER

PASSED = 0
"""The history slot that stands for a null move, or for no move at all."""

_CORRECTION_DIVISOR = 128
_UNWARY_DEPTH, _DECIDED = 4, 400
_FAR_ABOVE_DEPTH, _FAR_ABOVE_MARGIN, _WARY_MARGIN = 8, 70, 200
_FUTILE_DEPTH, _FUTILE_BASE, _FUTILE_MARGIN = 7, 90, 85
_LATE_DEPTH, _LATE_BASE = 8, 3
_EXCHANGE_DEPTH, _NOISY_LOSS_PER_PLY, _QUIET_LOSS_PER_PLY = 8, 90, 50
_NULL_DEPTH, _NULL_REDUCTION, _NULL_PLIES_PER_PLY, _NULL_LEAD_PER_PLY = 3, 4, 4, 180
_PROBCUT_DEPTH, PROBCUT_REDUCTION, PROBCUT_MARGIN = 5, 4, 180
_SINGULAR_DEPTH, _SINGULAR_SLACK, SINGULAR_MARGIN_PER_PLY = 7, 3, 2
_UNEXPLORED_DEPTH = 4
_NOISY_MARGIN = 120
_REDUCED_DEPTH, _HISTORY_PER_PLY = 3, 5_000

_TABLE_SIDE = 64
_LOGS = np.log(np.arange(_TABLE_SIDE).clip(1))
_REDUCTIONS = (0.8 + np.outer(_LOGS, _LOGS) / 2.3).astype(np.int8)
"""Plies to take off, by depth and by the number of moves already searched."""


@inner
def wary_plies(depth: int, guess: int) -> int:
    """How far from the root to guess with care, since every guess is blind to sacrifices.

    Those plies hold few of a deep search's nodes. In a decided game, depth matters less than
    finding the way to end it.
    """
    return depth if abs(guess) >= _DECIDED else (depth - _UNWARY_DEPTH) // 2


@inner
def _corrections(board: SelectiveBoard, state: State, structure: int) -> tuple[np.ndarray, int]:
    slot = board.structure_key(structure) & STRUCTURE_SLOTS - 1
    return state.experience.corrections[board.mover(), structure], slot


@inner
def assess(board: SelectiveBoard, state: State, node: Node) -> None:
    """Set the node's `outlook`, the best guess at its score, and whether it is `improving`."""
    if node.threatened:
        node.outlook = state.statics[node.ply + 2] = NO_SCORE
        node.improving = False
        return
    stored = node.stored
    if stored.static == NO_SCORE:
        stored.static = board.evaluate()
    correction = 0
    for structure in range(STRUCTURES):
        corrections, slot = _corrections(board, state, structure)
        correction += corrections[slot]
    node.outlook = stored.static + correction // _CORRECTION_DIVISOR
    state.statics[node.ply + 2] = node.outlook
    node.improving = node.outlook > state.statics[node.ply]
    is_sharper = stored.bound & (LOWER if stored.score > node.outlook else UPPER) != 0
    if is_sharper and state.uses.transpositions and abs(stored.score) < SURE_WIN:
        node.outlook = stored.score


@inner
def learn_correction(board: SelectiveBoard, state: State, node: Node) -> None:
    """Remember by how much the search overruled the evaluation in this kind of position."""
    if node.threatened or node.excluded != NO_MOVE or abs(node.best) >= SURE_WIN:
        return
    if node.best_move != NO_MOVE and board.is_noisy(node.best_move):
        return
    error = node.best - state.statics[node.ply + 2]
    if bound_of(node) & (LOWER if error > 0 else UPPER) != 0:
        largest = HISTORY_LIMIT // 4
        bonus = max(-largest, min(error * node.depth, largest))
        for structure in range(STRUCTURES):
            corrections, slot = _corrections(board, state, structure)
            corrections[slot] = nudged(corrections[slot], bonus)


@inner
def may_prune_node(board: SelectiveBoard, node: Node) -> bool:
    is_plain = not (node.principal or node.threatened) and node.excluded == NO_MOVE
    return is_plain and abs(node.beta) < SURE_WIN and not (node.wary and board.is_besieged())


@inner
def is_far_above(node: Node) -> bool:
    """Reverse futility: so far above beta that no reply in the plies left will bring it down."""
    margin = _FAR_ABOVE_MARGIN * (node.depth - node.improving)
    margin += _WARY_MARGIN * (node.depth - 1) * node.wary
    return node.depth <= _FAR_ABOVE_DEPTH and node.outlook - margin >= node.beta


@inner
def may_pass(board: SelectiveBoard, state: State, node: Node) -> bool:
    if node.depth < _NULL_DEPTH or node.outlook < node.beta:
        return False
    if state.slots[node.ply + 1] == PASSED or node.ply < state.first_null_ply:
        return False
    return not (state.uses.zugzwang_guard and board.is_zugzwang_likely())


@inner
def depth_after_pass(node: Node) -> int:
    """A wary node leaves the opponent at least one quiet move, with which to carry out a threat."""
    depth = node.depth - _NULL_REDUCTION - node.depth // _NULL_PLIES_PER_PLY
    if node.wary:
        return max(depth, 0) + 1
    return depth - min((node.outlook - node.beta) // _NULL_LEAD_PER_PLY, _NULL_REDUCTION)


@inner
def may_probcut(node: Node) -> bool:
    stored = node.stored
    is_refuted = stored.bound != 0 and stored.score < node.beta + PROBCUT_MARGIN
    is_known = is_refuted and stored.depth > node.depth - PROBCUT_REDUCTION
    return node.depth >= _PROBCUT_DEPTH and not is_known


@inner
def may_be_singular(state: State, node: Node, move: int) -> bool:
    """Whether the table vouches for this move well enough to ask if it is the only good one."""
    stored = node.stored
    if node.depth < _SINGULAR_DEPTH or move != stored.move or node.ply >= 2 * state.root_depth:
        return False
    is_vouched = stored.bound & LOWER != 0 and stored.depth >= node.depth - _SINGULAR_SLACK
    return is_vouched and abs(stored.score) < SURE_WIN


@inner
def _usual_reduction(node: Node) -> int:
    return int(_REDUCTIONS[min(node.depth, _TABLE_SIDE - 1), min(node.taken, _TABLE_SIDE - 1)])


@inner
def may_prune_moves(node: Node) -> bool:
    """Never on the best line, and only once a move does not lose, so that every mate is real."""
    return not node.principal and node.best > -SURE_WIN


@inner
def note_pruning(node: Node) -> None:
    """A skipped move may be as good as the position looks, however bad the searched ones were."""
    node.guessed = True
    node.best = max(node.best, min(node.outlook, node.alpha))


@inner
def are_rest_futile(state: State, node: Node) -> bool:
    """Whether this quiet move and all after it come too late, or stand too far below alpha."""
    enough = (_LATE_BASE + node.depth * node.depth) >> (0 if node.improving else 1)
    if state.uses.late_pruning and node.depth <= _LATE_DEPTH and node.taken > enough:
        return True
    if not state.uses.futility or node.threatened or node.alpha >= SURE_WIN:
        return False
    depth = max(node.depth - _usual_reduction(node), 0)
    hope = state.statics[node.ply + 2] + _FUTILE_BASE + _FUTILE_MARGIN * depth
    return bool(depth <= _FUTILE_DEPTH and hope <= node.alpha)


@inner
def is_forcing(board: SelectiveBoard, state: State, move: int) -> bool:
    return board.is_noisy(move) or (state.uses.checks and board.threatens(move))


@inner
def keep_forcing_moves(board: SelectiveBoard, state: State, node: Node) -> None:
    """Drop the other moves not yet handed out. A sacrifice comes late, but may be the point."""
    kept = node.taken
    for index in range(node.taken, node.count):
        node.moves[kept] = node.moves[index]
        kept += is_forcing(board, state, node.moves[index] & MOVE_MASK)
    node.dropped += node.count - kept
    node.count = kept


@inner
def is_futile_exchange(board: SelectiveBoard, node: Node, move: int) -> bool:
    """Past the horizon and well below alpha, an exchange that wins nothing will not help."""
    is_behind = not node.threatened and node.outlook + _NOISY_MARGIN <= node.alpha
    return is_behind and not board.gains_at_least(move, 1)


@inner
def is_unexplored(node: Node) -> bool:
    """Whether a node that should have a best move has none stored, and so is dear to search."""
    is_deep = node.depth >= _UNEXPLORED_DEPTH and node.ply > 0 and node.excluded == NO_MOVE
    return is_deep and node.stored.move == NO_MOVE and (node.principal or node.expects_cut)


@inner
def loses_too_much(board: SelectiveBoard, node: Node, move: int, noisy: bool) -> bool:
    if node.wary and board.threatens(move):
        return False
    allowed = (_NOISY_LOSS_PER_PLY if noisy else _QUIET_LOSS_PER_PLY) * node.depth
    return node.depth <= _EXCHANGE_DEPTH and not board.gains_at_least(move, -allowed)


@inner
def late_reduction(board: SelectiveBoard, state: State, node: Node, move: int) -> int:
    """The plies to take off the first look at a move that comes late in the order."""
    if node.depth < _REDUCED_DEPTH or node.searched <= node.principal:
        return 0
    if node.wary and is_forcing(board, state, move):
        return 0
    if node.wary and node.ply == 0:
        return _usual_reduction(node) // 2
    if board.is_noisy(move):
        return 0 if node.principal else _usual_reduction(node) // 2
    plies = _usual_reduction(node) + node.expects_cut + (not node.improving) - node.principal
    merit = history_of(board, state, node, move)
    return plies - (merit + _HISTORY_PER_PLY // 2) // _HISTORY_PER_PLY
