"""Scores the horizon. With `quiescence` on, it plays out the noisy moves first."""

from engine.compiled import inner
from engine.search.board import NO_MOVE, NO_SCORE, SURE_WIN, Board, SelectiveBoard
from engine.search.nodes import (
    child_window,
    close_node,
    known_score,
    make_move,
    open_node,
    recall,
    table_answers,
    take_score,
)
from engine.search.ordering import is_known_to_lose, list_moves, next_move
from engine.search.selective import assess, is_futile_exchange
from engine.search.state import Node, State
from engine.search.trace import EVALUATED, KNOWN, RECALLED, SEARCHED, STAND, enter, leave, note


@inner
def quiesce(
    board: Board, selective: SelectiveBoard | None, state: State, ply: int, alpha: int, beta: int
) -> int:
    """Bounds as for `search`. The mover may stand on the evaluation, unless threatened."""
    enter(state.recorder, board.mover(), ply, 0, alpha, beta)
    score = known_score(board, state, ply, alpha, beta)
    if score != NO_SCORE:
        return leave(state.recorder, KNOWN, score, 0)
    node = state.open_nodes[2 * ply + 1]
    if not state.uses.quiescence:
        state.guessed = board.generate(node.moves, False) > 0
        score = board.evaluate() if state.guessed else board.stuck_score(ply)
        return leave(state.recorder, EVALUATED, score, 0)
    node.depth, node.excluded = 0, NO_MOVE
    open_node(board, state, node, ply, alpha, beta)
    # Evaluating is quicker than waiting for the table, and often settles the matter.
    if _stands_pat(board, selective, state, node):
        return leave(state.recorder, EVALUATED, node.best, 0)
    note(state.recorder, STAND, node.best)
    recall(board, state, node)
    if table_answers(board, state, node):
        return leave(state.recorder, RECALLED, node.stored.score, 0)

    list_moves(board, state, node, True)
    while True:
        move = _next_hopeful_move(board, selective, state, node)
        if move == NO_MOVE:
            break
        low, high, sign = child_window(node.alpha, beta, make_move(board, state, node, move))
        score = sign * quiesce(board, selective, state, ply + 1, low, high)
        board.undo()
        if state.stopped:
            return 0
        if take_score(state, node, move, score):
            break
    if node.threatened and node.count == 0:
        node.best = board.stuck_score(ply)
    score = close_node(board, state, node)
    return leave(state.recorder, SEARCHED, score, node.count - node.searched)


@inner
def _stands_pat(board: Board, selective: SelectiveBoard | None, state: State, node: Node) -> bool:
    """Take the evaluation as the score to beat, and say whether it already cuts off."""
    if node.threatened:
        return False
    if selective is None:
        node.best = board.evaluate()
    else:
        assess(selective, state, node)
        node.best = node.outlook
    node.guessed = state.guessed = True
    if state.uses.alpha_beta:
        node.alpha = max(node.alpha, node.best)
    return node.best >= node.beta


@inner
def _next_hopeful_move(
    board: Board, selective: SelectiveBoard | None, state: State, node: Node
) -> int:
    while node.taken < node.count:
        move = next_move(board, state, node)
        if node.best > -SURE_WIN and _is_hopeless(board, state, node, move):
            node.guessed = True
            break
        if selective is None or not state.uses.futility:
            return move
        if not is_futile_exchange(selective, node, move):
            return move
        node.guessed = True
    return NO_MOVE


@inner
def _is_hopeless(board: Board, state: State, node: Node, move: int) -> bool:
    """Losing exchanges, and quiet ways out of a threat once one is known, end the list."""
    if not state.uses.exchanges:
        return False
    return is_known_to_lose(node) or (node.taken > 1 and not board.is_noisy(move))
