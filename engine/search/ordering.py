"""Hands out a node's moves, the likeliest cut-off first.

The order is: the stored move, noisy moves that lose nothing, killers, quiet moves by their
history, losing noisy moves. A move's rank is kept in the bits above its code.
"""

from engine.compiled import inner
from engine.search.board import MOVE_BITS, MOVE_MASK, NO_MOVE, Board
from engine.search.state import KILLERS, Node, State

HISTORY_LIMIT = 8_192
_GOOD_NOISY = 30_000
_KILLER = 28_000
_BAD_NOISY = -30_000
_BONUS_PER_PLY = 130
_LARGEST_BONUS = 1_200


@inner
def list_moves(board: Board, state: State, node: Node, noisy_only: bool) -> None:
    if node.ply == 0:
        node.count = state.root_count
        for index in range(node.count):
            node.moves[index] = state.root_moves[index]
    else:
        node.count = board.generate(node.moves, noisy_only)
    node.taken, node.ranked = 0, False


@inner
def next_move(board: Board, state: State, node: Node) -> int:
    """The best move not yet handed out. The stored move often saves ranking any."""
    moves, chosen = node.moves, node.taken
    if state.uses.ordering:
        chosen = _stored_move_index(node) if node.taken == 0 else -1
        if chosen < 0:
            if not node.ranked:
                _rank_moves(board, state, node)
            chosen = _best_index(node)
    move = moves[chosen]
    moves[chosen] = moves[node.taken]
    moves[node.taken] = move
    node.taken += 1
    return int(move & MOVE_MASK)


@inner
def is_known_to_lose(node: Node) -> bool:
    """Whether the move last handed out was ranked as a losing exchange."""
    return bool(node.moves[node.taken - 1] >> MOVE_BITS < -_KILLER)


@inner
def _stored_move_index(node: Node) -> int:
    for index in range(node.count if node.stored.move != NO_MOVE else 0):
        if node.moves[index] == node.stored.move:
            return index
    return -1


@inner
def _best_index(node: Node) -> int:
    moves = node.moves
    best, best_index = moves[node.taken], node.taken
    for index in range(node.taken + 1, node.count):
        if moves[index] > best:
            best, best_index = moves[index], index
    return best_index


@inner
def _rank_moves(board: Board, state: State, node: Node) -> None:
    node.ranked = True
    killers = state.experience.killers[node.ply]
    for index in range(node.taken, node.count):
        move = node.moves[index]
        rank = board.priority(move)
        if board.is_noisy(move):
            loses = state.uses.exchanges and not board.gains_at_least(move, 0)
            rank += _BAD_NOISY if loses else _GOOD_NOISY
        elif move == killers[0] or move == killers[1]:
            rank = _KILLER + (move == killers[0])
        else:
            rank += history_of(board, state, node, move)
        node.moves[index] = rank << MOVE_BITS | move


@inner
def history_of(board: Board, state: State, node: Node, move: int) -> int:
    """How often a quiet move has cut off: anywhere, and after each of the last two moves."""
    slot, known = board.history_slot(move), state.experience
    reply = known.continuations[state.slots[node.ply + 1], slot]
    follow_up = known.continuations[state.slots[node.ply], slot]
    return int(known.history[slot] + reply + follow_up)


@inner
def learn_from_cut(board: Board, state: State, node: Node) -> None:
    """Credit the quiet move that cut off, and blame the quiet moves that came before it."""
    move = node.best_move
    if board.is_noisy(move):
        return
    killers = state.experience.killers[node.ply]
    if state.uses.killers and killers[0] != move:
        killers[KILLERS - 1] = killers[0]
        killers[0] = move
    bonus = min(_BONUS_PER_PLY * node.depth - _BONUS_PER_PLY // 2, _LARGEST_BONUS)
    for index in range(node.taken):
        tried = node.moves[index] & MOVE_MASK
        if not board.is_noisy(tried):
            _adjust(state, node, board.history_slot(tried), bonus if tried == move else -bonus)


@inner
def _adjust(state: State, node: Node, slot: int, bonus: int) -> None:
    known = state.experience
    if state.uses.history:
        known.history[slot] = nudged(known.history[slot], bonus)
    for earlier in range(2 if state.uses.continuation else 0):
        row = known.continuations[state.slots[node.ply + earlier]]
        row[slot] = nudged(row[slot], bonus)


@inner
def nudged(record: int, bonus: int) -> int:
    """Add a bonus, the less the nearer the record is to HISTORY_LIMIT, which it never passes."""
    return record + bonus - (record * abs(bonus) + HISTORY_LIMIT // 2) // HISTORY_LIMIT
