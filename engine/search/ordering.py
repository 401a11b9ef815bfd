"""Hands out a node's moves, the likeliest cut-off first.

The order is: the stored move, noisy moves that lose nothing, killers, quiet moves by their
history, losing noisy moves. A move's rank is kept in the bits above its code.
"""

from engine.compiled import inner
from engine.search.board import MOVE_BITS, MOVE_MASK, NO_MOVE, SCRAMBLER, Board
from engine.search.nodes import is_proving
from engine.search.state import KILLERS, Node, State

HISTORY_LIMIT = 8_192
_GOOD_NOISY = 30_000
_KILLER = 28_000
_BAD_NOISY = -30_000
_UNRANKED, _NOISY_RANKED, _ALL_RANKED, _FIXED = range(4)
BEST_FIRST, _AT_RANDOM, _WORST_FIRST = range(3)
"""The members of `MoveOrder`, by their place in it."""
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
    node.taken, node.dropped, node.ranked = 0, 0, _UNRANKED


@inner
def next_move(board: Board, state: State, node: Node) -> int:
    """The best move not yet handed out. Ranking waits until the moves before have failed."""
    moves, chosen = node.moves, node.taken
    if state.uses.ordering and node.ranked != _FIXED:
        chosen = _index_of(node, node.stored.move) if node.taken == 0 else node.count
        if chosen == node.count:
            chosen = _index_of(node, _best_ranked(board, state, node))
    move = moves[chosen]
    moves[chosen] = moves[node.taken]
    moves[node.taken] = move
    node.taken += 1
    return int(move & MOVE_MASK)


@inner
def disorder(board: Board, state: State, node: Node) -> None:
    """Reverse or shuffle the order in which a node's moves would have been handed out."""
    moves, dice = node.moves, board.hash_key() + state.table.age
    for _ in range(node.count):
        next_move(board, state, node)
    node.taken, node.ranked = 0, _FIXED
    for index in range(node.count):
        other = max(node.count - 1 - index, index)
        if state.order == _AT_RANDOM:
            dice = (dice ^ dice >> 32) * SCRAMBLER + index
            other = index + (dice >> 40 & MOVE_MASK) % (node.count - index)
        moves[index], moves[other] = moves[other], moves[index]


@inner
def is_known_to_lose(node: Node) -> bool:
    """Whether the move last handed out was ranked as a losing exchange."""
    return bool(node.moves[node.taken - 1] >> MOVE_BITS < -_KILLER)


@inner
def _index_of(node: Node, move: int) -> int:
    """Where a move lies among those not yet handed out; `node.count` if it is not there."""
    index = node.taken if move != NO_MOVE else node.count
    while index < node.count and node.moves[index] != move:
        index += 1
    return index


@inner
def _best_ranked(board: Board, state: State, node: Node) -> int:
    if node.ranked == _UNRANKED:
        _rank_noisy_moves(board, state, node)
    best = _highest(node)
    if node.ranked == _NOISY_RANKED and best >> MOVE_BITS == 0:
        _rank_quiet_moves(board, state, node)
        best = _highest(node)
    return best


@inner
def _highest(node: Node) -> int:
    best = node.moves[node.taken]
    for index in range(node.taken + 1, node.count):
        best = max(best, node.moves[index])
    return int(best)


@inner
def _rank_noisy_moves(board: Board, state: State, node: Node) -> None:
    """Killers too. The other quiet moves are left at rank 0."""
    node.ranked = _NOISY_RANKED
    first_killer, second_killer = state.experience.killers[node.ply]
    for index in range(node.taken, node.count):
        move = node.moves[index]
        if board.is_noisy(move):
            loses = state.uses.exchanges and not board.gains_at_least(move, 0)
            rank = board.priority(move) + (_BAD_NOISY if loses else _GOOD_NOISY)
            node.moves[index] |= rank << MOVE_BITS
        elif (move == first_killer) | (move == second_killer):
            node.moves[index] |= _KILLER + (move == first_killer) << MOVE_BITS


@inner
def _rank_quiet_moves(board: Board, state: State, node: Node) -> None:
    node.ranked = _ALL_RANKED
    proves = is_proving(state, node)
    for index in range(node.taken, node.count):
        move = node.moves[index]
        if move >= 0:
            rank = board.proof_priority(move, node.beta) if proves else board.priority(move)
            node.moves[index] |= rank + history_of(board, state, node, move) << MOVE_BITS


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
