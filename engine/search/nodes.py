"""The steps that open and close a node, shared by the main search and quiescence."""

from engine.compiled import inner, read_word
from engine.search.board import INFINITY, MAX_PLY, NO_MOVE, NO_SCORE, SURE_WIN, WIN, Board
from engine.search.request import MAX_DEPTH
from engine.search.state import Node, State
from engine.search.table import EXACT, LOWER, UPPER, clear, expect, probe, store
from engine.search.trace import MOVE, note

_SAFE_PLIES = 10
"""Stored scores are not trusted once a draw by the way here is this close."""
_TRUSTED_DEPTH = 12
"""A proof orders its moves better than a shallower search did."""


@inner
def known_score(board: Board, state: State, ply: int, alpha: int, beta: int) -> int:
    """Count a visit. Return the score if it needs no search, else NO_SCORE."""
    if state.nodes >= state.node_limit or read_word(state.stop_address) != 0:
        state.stopped = True
        return 0
    state.nodes += 1
    state.line_lengths[ply] = 0
    state.guessed = False
    if ply == 0:
        return NO_SCORE
    verdict = board.verdict(ply)
    if verdict != NO_SCORE:
        return verdict
    if board.is_draw_by_history():
        state.guessed = True  # The same position may be reached another way.
        return 0
    verdict = board.table_score(ply)
    if verdict != NO_SCORE:
        return verdict
    if state.uses.bounds:
        least, most = board.score_bounds(ply)
        if least >= beta or most <= alpha:
            return least if least >= beta else most
    if ply >= MAX_PLY:
        state.guessed = True
        return board.evaluate()
    return NO_SCORE


@inner
def open_node(board: Board, state: State, node: Node, ply: int, alpha: int, beta: int) -> None:
    """Set up a node whose `depth` and `excluded` are given."""
    node.ply, node.alpha, node.first_alpha, node.beta = ply, alpha, alpha, beta
    if state.uses.principal_variation:
        node.principal = beta - alpha > 1
    else:
        node.principal = ply == 0 or beta - alpha == 2 * INFINITY
    node.threatened = board.is_threatened()
    node.guessed, node.best, node.best_move, node.searched = False, -INFINITY, NO_MOVE, 0
    clear(node.stored)


@inner
def recall(board: Board, state: State, node: Node) -> None:
    """Fetch what the table has on a node."""
    stored = node.stored
    if node.ply == 0:
        stored.move = state.lead_move
    elif _uses_table(state, node) and probe(state.table, board.hash_key(), stored):
        stored.score = _shifted(stored.score, -node.ply, board.banked_score())
        if is_proving(state, node) and stored.depth < _TRUSTED_DEPTH:
            stored.move = NO_MOVE


@inner
def is_proving(state: State, node: Node) -> bool:
    """Whether the node only tests a bound, in a search to the end of the game."""
    return state.root_depth == MAX_DEPTH and not node.principal


@inner
def _uses_table(state: State, node: Node) -> bool:
    # Ordering alone keeps the table for its best moves.
    wanted = state.uses.transpositions or (state.uses.ordering and node.depth > 0)
    return wanted and node.excluded == NO_MOVE


@inner
def _shifted(score: int, plies: int, banked: int) -> int:
    """The table counts wins from the position, not the root, and leaves out what is banked."""
    if abs(score) < SURE_WIN:
        return score + banked
    return score + plies if score > 0 else score - plies


@inner
def table_answers(board: Board, state: State, node: Node) -> bool:
    """Whether the stored score will do. Principal nodes search on, to keep their line whole."""
    stored = node.stored
    if not state.uses.transpositions or (node.principal and state.uses.alpha_beta):
        return False
    if stored.depth < node.depth and not stored.certain:
        return False
    needed = LOWER if stored.score >= node.beta else UPPER if stored.score <= node.alpha else EXACT
    if stored.bound & needed != needed:
        return False
    is_decisive = abs(stored.score) >= SURE_WIN
    plies_needed = WIN - abs(stored.score) - node.ply if is_decisive else _SAFE_PLIES
    if plies_needed > board.plies_to_draw():
        return False
    state.guessed = not stored.certain
    return True


@inner
def make_move(board: Board, state: State, node: Node, move: int) -> bool:
    """Play a move, and say whether the same side moves again."""
    mover = board.mover()
    state.slots[node.ply + 2] = board.history_slot(move) + 1
    note(state.recorder, MOVE, move)
    board.play(move)
    expect(state.table, board.hash_key())
    return board.mover() == mover


@inner
def child_window(alpha: int, beta: int, same_mover: bool) -> tuple[int, int, int]:
    """Return the child's alpha and beta, and the sign that brings its score back."""
    # A sowing that ends in the store earns another move. Negating at every ply would
    # credit that move to the opponent.
    return (alpha, beta, 1) if same_mover else (-beta, -alpha, -1)


@inner
def take_score(state: State, node: Node, move: int, score: int) -> bool:
    """Weigh the score of a move just searched, and say whether it cuts the node off."""
    node.searched += 1
    node.guessed |= state.guessed
    if score <= node.best:
        return False
    node.best = score
    if score <= node.alpha:
        return False
    node.best_move = move
    if score >= node.beta:
        node.guessed = state.guessed  # A cut-off rests on its one move.
        return True
    _extend_line(state, node.ply, move)
    if state.uses.alpha_beta:
        node.alpha = score
    return False


@inner
def _extend_line(state: State, ply: int, move: int) -> None:
    length = state.line_lengths[ply + 1]
    state.lines[ply, 0] = move
    for index in range(length):
        state.lines[ply, index + 1] = state.lines[ply + 1, index]
    state.line_lengths[ply] = length + 1


@inner
def bound_of(node: Node) -> int:
    return LOWER if node.best >= node.beta else UPPER if node.best <= node.first_alpha else EXACT


@inner
def close_node(board: Board, state: State, node: Node) -> int:
    """Store a searched node, and return its score."""
    state.guessed = node.guessed
    # The root's score may cover only some of its moves.
    if _uses_table(state, node) and node.ply > 0:
        entry = node.stored
        if node.best_move != NO_MOVE:
            entry.move = node.best_move
        entry.score = _shifted(node.best, node.ply, -board.banked_score())
        entry.depth, entry.bound, entry.certain = node.depth, bound_of(node), not node.guessed
        store(state.table, board.hash_key(), entry)
    return node.best
