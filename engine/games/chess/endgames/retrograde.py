"""Builds a table by retrograde analysis: from the mates, back one ply at a time.

Captures and pawn moves cannot be taken back, so they are exits to positions that are solved
first. That splits a table into parts, one for each placing of its pawns, within which only
kings and pieces move.
"""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from engine.compiled import count_bits, inner, kernel, lowest_bit, new, struct
from engine.games.chess.bitboards import (
    BACK_RANKS,
    BLACK,
    FILES,
    KING_ATTACKS,
    SQUARES,
    WHITE,
    without_lowest,
)
from engine.games.chess.endgames.catalogue import KINGS_ENTRIES, MOST_PIECES, Ending
from engine.games.chess.endgames.probe import (
    DRAWN,
    FOUR_PIECES,
    HALF,
    WITH_PAWNS,
    Shelf,
    entry_of,
    index_of,
    layouts_of,
    score_of,
    stock,
)
from engine.games.chess.frame import (
    EMPTY,
    KING,
    NO_SQUARE,
    PAWN,
    Frame,
    apply_move,
    attackers,
    begin_turn,
    clear_frame,
    kind_at,
    king_of,
    occupancy,
    origin_of,
    put,
    target_of,
)
from engine.games.chess.movegen import legal_moves, piece_attacks
from engine.search.board import MAX_MOVES
from engine.tables import OnShare

_MATED = 1
"""The worst entry, and so where a hunt for the best one starts."""
_SEEDS_AT_ONCE = 1 << 19


@struct
class Retrograde:
    """`pieces` and `places` list the white king, the black king and then the ending's pieces."""

    shelf: Shelf
    layout: int
    count: int
    pieces: Annotated[np.ndarray, np.int64, (MOST_PIECES,)]
    places: Annotated[np.ndarray, np.int64, (MOST_PIECES,)]
    frames: Annotated[np.ndarray, Frame, (3,)]
    moves: Annotated[np.ndarray, np.int32, (2, MAX_MOVES)]


def solve(ending: Ending, tables: Mapping[Ending, np.ndarray], on_share: OnShare) -> None:
    """Fill the ending's table, which is among `tables` with those of its sequels."""
    work, table = new(Retrograde), tables[ending]
    stock(work.shelf, tables)
    work.layout, work.count = next(iter(layouts_of(ending).values())), len(ending.pieces) + 2
    work.pieces[: work.count] = (2 * KING + WHITE, 2 * KING + BLACK, *ending.pieces)
    # For each position: the moves not yet known to lose, and the best that an exit gives.
    hopes, exits = np.zeros((2, len(table)), np.uint8)
    parts = _parts(ending)
    for done, part in enumerate(parts):
        for start in part[::_SEEDS_AT_ONCE]:
            _seed(work, table, hopes, exits, start, min(start + _SEEDS_AT_ONCE, part.stop))
            on_share((done + (start - part.start) / len(part) / 2) / len(parts))
        entries, entry = table[part.start : part.stop], _MATED
        while entry <= entries.max():
            _spread(work, table, hopes, exits, part.start + np.flatnonzero(entries == entry))
            entry += 1


def _parts(ending: Ending) -> list[range]:
    """Those whose pawns are furthest on come first."""
    if not ending.pawns:
        return [range(ending.size)]
    length = KINGS_ENTRIES * (SQUARES if len(ending.pieces) > ending.pawns else 1)

    def progress(start: int) -> int:
        placing = start // length
        lead, second = divmod(placing, SQUARES) if ending.pawns > 1 else (placing, 0)
        ranks = zip(ending.pieces[: ending.pawns], (lead // HALF, second // FILES), strict=False)
        return sum(-rank if pawn & 1 == BLACK else rank for pawn, rank in ranks)

    starts = sorted(range(0, ending.size, length), key=progress, reverse=True)
    return [range(start, start + length) for start in starts]


@inner
def _place(work: Retrograde, index: int) -> None:
    """Set `places` from an index: the reverse of `index_of`, but for the side to move."""
    places, rest = work.places, index // KINGS_ENTRIES
    places[0], places[1] = index // (2 * SQUARES) % SQUARES, index // 2 % SQUARES
    if work.layout & FOUR_PIECES:
        rest, places[3] = divmod(rest, SQUARES)
    places[2] = (rest // HALF + (work.layout & WITH_PAWNS != 0)) * FILES + rest % HALF


@inner
def _set_up(work: Retrograde, index: int) -> bool:
    """Put a position in the first frame, and say whether it is legal."""
    frame, side = work.frames[0], index & 1
    _place(work, index)
    clear_frame(frame)
    for slot in range(work.count):
        if frame.squares[work.places[slot]] != EMPTY:
            return False
        put(frame, work.pieces[slot], work.places[slot])
    begin_turn(frame, side)
    takes_king = attackers(frame, king_of(frame, 1 - side), side, occupancy(frame))
    return bool(takes_king | frame.kinds[PAWN] & BACK_RANKS == 0)


@inner
def _better(entry: int, reply: int) -> int:
    """The better for the mover: `entry`, or a move that leaves the opponent with `reply`."""
    moved = reply + (reply != DRAWN)
    return moved if score_of(moved, 0) > score_of(entry, 0) else entry


@inner
def _entry_after(work: Retrograde, height: int, move: int) -> int:
    work.frames[height + 1] = work.frames[height]
    frame = work.frames[height + 1]
    apply_move(frame, move)
    return entry_of(work.shelf, frame) if count_bits(occupancy(frame)) > 2 else DRAWN


@inner
def _exit_entry(work: Retrograde, move: int) -> int:
    """No table has the right to take en passant, so then each reply is looked up."""
    entry, frame, replies = _entry_after(work, 0, move), work.frames[1], work.moves[1]
    if frame.en_passant != NO_SQUARE:
        entry = _MATED
        for number in range(legal_moves(frame, replies, False)):
            entry = _better(entry, _entry_after(work, 1, replies[number]))
    return entry


@kernel
def _seed(
    work: Retrograde, table: np.ndarray, hopes: np.ndarray, exits: np.ndarray, start: int, end: int
) -> None:
    """Enter the mates and what exits decide. A win by an exit may yet give way to a shorter one."""
    frame, moves = work.frames[0], work.moves[0]
    for index in range(start, end):
        if not _set_up(work, index):
            continue
        count = legal_moves(frame, moves, False)
        best, staying = _MATED if count or frame.checkers else DRAWN, 0
        for number in range(count):
            move = moves[number]
            if frame.squares[target_of(move)] != EMPTY or kind_at(frame, origin_of(move)) == PAWN:
                best = _better(best, _exit_entry(work, move))
            else:
                staying += 1
        is_lost = best & 1
        hopes[index], exits[index] = staying + 1 - is_lost, best
        table[index] = DRAWN if is_lost and staying else best


@kernel
def _spread(
    work: Retrograde, table: np.ndarray, hopes: np.ndarray, exits: np.ndarray, solved: np.ndarray
) -> None:
    """Take back each move that leads to the `solved` positions, which are equally far from mate."""
    places = work.places
    for index in solved:
        _place(work, index)
        side, occupied = 1 - (index & 1), 0
        for slot in range(work.count):
            occupied |= 1 << places[slot]
        for slot in range(work.count):
            kind, square = work.pieces[slot] >> 1, places[slot]
            if work.pieces[slot] & 1 != side or kind == PAWN:
                continue
            reach = KING_ATTACKS[square] if kind == KING else piece_attacks(kind, square, occupied)
            origins = reach & ~occupied
            while origins:
                places[slot] = lowest_bit(origins)
                origins = without_lowest(origins)
                earlier = index_of(work.layout, side, places[0], places[1], places[2], places[3])
                _learn(table, hopes, exits, earlier, table[index])
            places[slot] = square


@inner
def _learn(table: np.ndarray, hopes: np.ndarray, exits: np.ndarray, index: int, reply: int) -> None:
    """One of the moves at `index` leaves the opponent with the entry `reply`."""
    if hopes[index] == 0:  # The position is illegal.
        return
    if reply & 1:
        if table[index] == DRAWN or table[index] > reply + 1:
            table[index] = reply + 1
    else:
        hopes[index] -= 1
        if hopes[index] == 0:
            table[index] = max(reply + 1, np.int64(exits[index]))
