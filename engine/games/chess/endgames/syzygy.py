"""A user's Syzygy tables, read by python-chess. Compiled code cannot, so they serve the root."""

import struct
from collections.abc import Sequence
from pathlib import Path

import chess
import chess.syzygy

from engine.errors import InputError
from engine.games.chess.position import FIFTY_MOVE_PLIES, TABLE_WIN, Position, outcome, repeatable
from engine.search.board import WIN
from engine.search.report import Finding, Line, Source, mate_of

_UNREADABLE = (LookupError, OSError, ValueError, ArithmeticError, struct.error)
"""What python-chess raises on a table that is missing, cut short or damaged."""
_WON, _LOST = 2, -2


def open_folders(folders: Sequence[Path]) -> chess.syzygy.Tablebase:
    tables = chess.syzygy.Tablebase()
    if not sum(tables.add_directory(folder) for folder in folders):
        raise InputError("there is no Syzygy file (.rtbw or .rtbz) there")
    return tables


def syzygy_finding(
    tables: chess.syzygy.Tablebase,
    history: Sequence[Position],
    moves: Sequence[chess.Move],
    count: int,
) -> Finding[chess.Move] | None:
    """The best `count` of `moves`; None unless the files have all that these lead to.

    The winner hurries to the next capture or pawn move, and the loser puts it off.
    """
    board = history[-1].board
    if board.occupied.bit_count() > chess.syzygy.TBPIECES or board.castling_rights:
        return None
    try:
        tables.probe_wdl(history[-1].scratch_board())
        ranked = [(*_worth(tables, history, move), move) for move in moves]
    except _UNREADABLE:
        return None
    ranked.sort(key=lambda each: each[:2], reverse=True)
    lines = tuple(Line((move,), score, mate_of(score)) for score, _, _, move in ranked[:count])
    return Finding(lines, proved=ranked[0][2], settled=True, source=Source.TABLE)


def _worth(
    tables: chess.syzygy.Tablebase, history: Sequence[Position], move: chess.Move
) -> tuple[int, tuple[int, int], bool]:
    """A move's score, its rank among those of equal score, and whether the score is sure."""
    after = history[-1].after(move)
    board, ended = after.scratch_board(), outcome([*repeatable(history), after])
    if ended and ended.winner is not None:
        return WIN - 1, (0, 0), True
    result = 0 if ended else -tables.probe_wdl(board)
    if result == 0:
        return 0, (0, -sum(1 for _ in board.generate_legal_captures())), True
    sign, clock = (1 if result > 0 else -1), board.halfmove_clock
    plies = abs(tables.probe_dtz(board)) if clock else 0
    in_time = result in (_WON, _LOST) and clock + plies <= FIFTY_MOVE_PLIES
    # A file may round its distance down by one ply.
    is_sure = clock + plies != FIFTY_MOVE_PLIES
    return sign * TABLE_WIN * in_time, (sign, -sign * plies), is_sure
