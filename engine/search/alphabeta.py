"""The one alpha-beta search, compiled once for each game's board.

`selective` is the board again if the game allows guesswork, else None. The compiler drops
the branches that test it, so a game that can be solved has no unsound pruning in its code.
"""

from engine.compiled import inner, kernel, step
from engine.search.board import INFINITY, NO_MOVE, NO_SCORE, SURE_WIN, Board, SelectiveBoard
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
from engine.search.ordering import BEST_FIRST, disorder, learn_from_cut, list_moves, next_move
from engine.search.quiescence import quiesce
from engine.search.selective import (
    PASSED,
    PROBCUT_MARGIN,
    PROBCUT_REDUCTION,
    SINGULAR_MARGIN_PER_PLY,
    are_rest_futile,
    assess,
    depth_after_pass,
    is_far_above,
    is_forcing,
    is_unexplored,
    keep_forcing_moves,
    late_reduction,
    learn_correction,
    loses_too_much,
    may_be_singular,
    may_pass,
    may_probcut,
    may_prune_moves,
    may_prune_node,
    note_pruning,
    wary_plies,
)
from engine.search.state import Node, State
from engine.search.trace import GUESSED, KNOWN, MOVE, RECALLED, SEARCHED, enter, leave, note

_VERIFYING = -1
_VERIFIED_DEPTH = 8
_SECONDARY_PLIES = 2
_DOUBLE_MARGIN = 25
_ASPIRATION_DEPTH, _ASPIRATION_WIDTH = 5, 20
_WIDEST_ASPIRATION = 800

Selective = SelectiveBoard | None


@kernel
def search_root(board: Board, selective: Selective, state: State, depth: int, guess: int) -> int:
    """Search `state.root_moves`; the line is left in `state.lines[0]`.

    With `aspiration`, try a narrow window round `guess` first, and widen it until it holds.
    """
    state.root_depth, state.wary_plies = depth, wary_plies(depth, guess)
    aspires = state.uses.aspiration and depth >= _ASPIRATION_DEPTH and abs(guess) < SURE_WIN
    width = _ASPIRATION_WIDTH
    alpha, beta = (guess - width, guess + width) if aspires else (-INFINITY, INFINITY)
    while True:
        state.recorder.events = state.recorder.entered = 0
        score = search(board, selective, state, 0, depth, alpha, beta, False, NO_MOVE)
        if state.stopped:
            return 0
        state.lead_move = state.open_nodes[0].best_move or state.lead_move
        if alpha < score < beta:
            return score
        width = 2 * width if width < _WIDEST_ASPIRATION else 2 * INFINITY
        if score <= alpha:
            alpha = max(score - width, -INFINITY)
        else:
            beta = min(score + width, INFINITY)


@inner
def search(
    board: Board,
    selective: Selective,
    state: State,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
    expects_cut: bool,
    excluded: int,
) -> int:
    """The score from the mover's side, meaningless once `state.stopped`.

    Between `alpha` and `beta` it is exact. At or below `alpha` the true score is at most this,
    and at or above `beta` at least this.
    """
    if depth <= 0:
        return _horizon_score(board, selective, state, ply, alpha, beta)
    enter(state.recorder, board.mover(), ply, depth, alpha, beta)
    score = known_score(board, state, ply, alpha, beta)
    if score != NO_SCORE:
        return leave(state.recorder, KNOWN, score, 0)
    node = state.open_nodes[2 * ply + (excluded != NO_MOVE)]
    node.depth, node.expects_cut, node.excluded = depth, expects_cut, excluded
    open_node(board, state, node, ply, alpha, beta)
    recall(board, state, node)
    if table_answers(board, state, node):
        return leave(state.recorder, RECALLED, node.stored.score, 0)
    if selective is not None:
        node.wary = ply < state.wary_plies
        assess(selective, state, node)
        score = _guessed_cut(selective, state, node)
        if score != NO_SCORE:
            state.guessed = True
            return leave(state.recorder, GUESSED, score, 0)
        node.depth -= state.uses.reductions and is_unexplored(node)
    score = _search_moves(board, selective, state, node)
    return leave(state.recorder, SEARCHED, score, node.count + node.dropped - node.searched)


@step
def _horizon_score(
    board: Board, selective: Selective, state: State, ply: int, alpha: int, beta: int
) -> int:
    """With `secondary`, a line that would become the best is first searched a little further."""
    score = quiesce(board, selective, state, ply, alpha, beta)
    if state.uses.secondary and alpha < score < beta and state.guessed and not state.in_secondary:
        state.in_secondary = True
        score = search(board, selective, state, ply, _SECONDARY_PLIES, alpha, beta, False, NO_MOVE)
        state.in_secondary = False
    return score


@step
def _search_moves(board: Board, selective: Selective, state: State, node: Node) -> int:
    list_moves(board, state, node, False)
    if node.count == 0:
        return board.stuck_score(node.ply)
    if state.order != BEST_FIRST:
        disorder(board, state, node)
    while True:
        move = _next_worthwhile_move(board, selective, state, node)
        if move == NO_MOVE:
            break
        extension = 0
        if selective is not None and state.uses.singular and may_be_singular(state, node, move):
            extension = _singular_extension(selective, state, node, move)
        score = _move_score(board, selective, state, node, move, extension)
        if state.stopped:
            return 0
        if take_score(state, node, move, score):
            learn_from_cut(board, state, node)
            break
    if node.searched == 0:
        return node.alpha  # The excluded move was the only one.
    if selective is not None and state.uses.correction:
        learn_correction(selective, state, node)
    return close_node(board, state, node)


@inner
def _next_worthwhile_move(board: Board, selective: Selective, state: State, node: Node) -> int:
    while node.taken < node.count:
        move = next_move(board, state, node)
        if move == node.excluded:
            continue
        if selective is None or not may_prune_moves(node):
            return move
        noisy = selective.is_noisy(move)
        if not noisy and are_rest_futile(state, node) and not is_forcing(selective, state, move):
            keep_forcing_moves(selective, state, node)
        elif not (state.uses.exchanges and loses_too_much(selective, node, move, noisy)):
            return move
        note_pruning(node)
    return NO_MOVE


@step
def _move_score(
    board: Board, selective: Selective, state: State, node: Node, move: int, extension: int
) -> int:
    """Look at a move as cheaply as may be, and more closely for as long as it beats alpha.

    The first look may be reduced in depth, and with `principal-variation` it tests only
    whether the move beats alpha.
    """
    reduction = 0
    if selective is not None and state.uses.reductions:
        reduction = late_reduction(selective, state, node, move)
    same_mover = make_move(board, state, node, move)
    if board.is_threatened():
        reduction -= 1
        if state.uses.checks and extension == 0 and node.ply < 2 * state.root_depth:
            extension = 1
    depth = node.depth - 1 + extension
    reduction = max(min(reduction, depth - 1), 0)
    scouts = state.uses.principal_variation and node.searched > 0
    beta = node.alpha + 1 if scouts or reduction > 0 else node.beta
    while True:
        low, high, sign = child_window(node.alpha, beta, same_mover)
        cuts = high - low == 1 and (reduction > 0 or not node.expects_cut)
        ply = node.ply + 1
        score = search(board, selective, state, ply, depth - reduction, low, high, cuts, NO_MOVE)
        score *= sign
        if state.stopped or score <= node.alpha:
            break
        if reduction > 0:
            reduction, beta = 0, beta if scouts else node.beta
        elif beta < node.beta and score < node.beta:
            beta = node.beta
        else:
            break
    board.undo()
    return score


@step
def _singular_extension(board: SelectiveBoard, state: State, node: Node, move: int) -> int:
    """A ply or two more if every other move falls short of this one; less if another cuts too."""
    bar = node.stored.score - SINGULAR_MARGIN_PER_PLY * node.depth
    depth = (node.depth - 1) // 2
    rest = search(board, board, state, node.ply, depth, bar - 1, bar, node.expects_cut, move)
    if rest < bar:
        return 1 + (
            rest < bar - _DOUBLE_MARGIN and not node.principal and node.ply < state.root_depth
        )
    return -2 if node.stored.score >= node.beta else 0


@step
def _guessed_cut(board: SelectiveBoard, state: State, node: Node) -> int:
    """A score at or above beta that is likely enough to skip the real search, or NO_SCORE."""
    if not may_prune_node(board, node):
        return NO_SCORE
    if state.uses.futility and is_far_above(node):
        return (node.outlook + node.beta) // 2
    if state.uses.null_move and may_pass(board, state, node):
        score = _score_after_passing(board, state, node)
        if score >= node.beta:
            return score if score < SURE_WIN else node.beta
    if state.uses.probcut and may_probcut(node):
        return _probable_cut(board, state, node)
    return NO_SCORE


@step
def _score_after_passing(board: SelectiveBoard, state: State, node: Node) -> int:
    """If even passing holds beta, a move surely will: except in zugzwang.

    So `zugzwang-guard` confirms a deep cut-off by a search that may not pass for some plies.
    """
    ply, depth, beta = node.ply, depth_after_pass(node), node.beta
    state.slots[ply + 2] = PASSED
    note(state.recorder, MOVE, NO_MOVE)
    board.pass_turn()
    cuts = not node.expects_cut
    score = -search(board, board, state, ply + 1, depth, -beta, 1 - beta, cuts, NO_MOVE)
    board.undo()
    in_doubt = node.depth >= _VERIFIED_DEPTH and state.first_null_ply == 0
    if state.uses.zugzwang_guard and in_doubt and score >= beta:
        depth = max(depth, node.depth // 2)
        state.first_null_ply = ply + depth
        score = search(board, board, state, ply, depth, beta - 1, beta, False, _VERIFYING)
        state.first_null_ply = 0
    return score


@step
def _probable_cut(board: SelectiveBoard, state: State, node: Node) -> int:
    """ProbCut: a noisy move that beats beta by a margin in a shallow search would in a deep one."""
    bar, depth = node.beta + PROBCUT_MARGIN, node.depth - PROBCUT_REDUCTION
    list_moves(board, state, node, True)
    for _ in range(node.count):
        move = next_move(board, state, node)
        if not board.gains_at_least(move, bar - node.outlook):
            continue
        low, high, sign = child_window(bar - 1, bar, make_move(board, state, node, move))
        score = sign * search(board, board, state, node.ply + 1, depth, low, high, False, NO_MOVE)
        board.undo()
        if score >= bar or state.stopped:
            return min(score, SURE_WIN - 1) - PROBCUT_MARGIN
    return NO_SCORE
