"""Reads FEN, EPD and moves as people write them, and says what is wrong with bad ones."""

import re
from itertools import pairwise

import chess

from engine.errors import InputError
from engine.games.chess.position import Position

_FEN_FIELDS = 4
_MAX_COUNTER = 1_000_000
_MAX_PIECES = 16
_MAX_PAWNS = 8
_DASHES = str.maketrans("–—−", "---")
_LABEL = re.compile(r"^(?:position )?fen\b ?:?", re.IGNORECASE)
_QUOTES = " \"'`“”‘’"
_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.OPPOSITE_CHECK: "the side not to move is in check",
    chess.Status.INVALID_CASTLING_RIGHTS: "a castling right lacks its king or rook",
    chess.Status.INVALID_EP_SQUARE: "no pawn has just passed the en passant square",
}


def decode(text: str, chess960: bool) -> Position:
    """Castling rights that make sense only in Chess960 imply it."""
    fen = _fen(text)
    try:
        board = chess.Board(fen, chess960=chess960)
    except ValueError as error:
        raise InputError(f"bad FEN: {error}") from None
    _check_material(board)
    if board.status() & chess.Status.INVALID_CASTLING_RIGHTS:
        board = chess.Board(fen, chess960=True)
    status = board.status()
    for fault, cause in _FAULTS.items():
        if status & fault:
            raise InputError(cause)
    if max(board.halfmove_clock, board.fullmove_number) > _MAX_COUNTER:
        raise InputError(f"a move counter is above {_MAX_COUNTER:,}")
    board.promoted = chess.BB_EMPTY
    return Position(board)


def _fen(text: str) -> str:
    """Drop a label, quotes, and an EPD's operations but for those that give the move counters."""
    bare = _LABEL.sub("", text).strip(_QUOTES).translate(_DASHES)
    if bare.lower() == "startpos":
        return chess.STARTING_FEN
    fields = bare.replace(";", " ; ").split()
    if "moves" in fields[: _FEN_FIELDS + 3]:
        raise InputError("moves follow the FEN: give the position after them")
    if len(fields) == 1 and "/" in text:
        raise InputError("the FEN does not say whose move it is: add w or b")
    fen, rest = [field for field in fields[:_FEN_FIELDS] if field != ";"], fields[_FEN_FIELDS:]
    if rest and not rest[0][0].isalpha():
        counters = rest[: rest.index(";")] if ";" in rest else rest
        return " ".join(fen + [field for field in counters[:2] if not field[0].isalpha()])
    if rest:
        operands = dict(pairwise(rest))
        fen += [operands.get("hmvc", "0"), operands.get("fmvn", "1")]
    return " ".join(fen)


def _check_material(board: chess.Board) -> None:
    """Composed positions are welcome, within what a set of pieces and its promotions allow."""
    for colour in chess.COLORS if board.occupied else ():
        name = chess.COLOR_NAMES[colour].title()
        if not board.pieces_mask(chess.KING, colour):
            raise InputError(f"{name} has no king")
        if board.pieces_mask(chess.PAWN, colour).bit_count() > _MAX_PAWNS:
            raise InputError(f"{name} has more than {_MAX_PAWNS} pawns")
        if board.occupied_co[colour].bit_count() > _MAX_PIECES:
            raise InputError(f"{name} has more than {_MAX_PIECES} pieces")
    if board.promoted & board.kings:
        raise InputError("a king is marked as promoted")


def parse_move(position: Position, text: str) -> chess.Move:
    """Read SAN or coordinates, such as `Nf3`, `0-0` or `g1f3`."""
    board, cleaned = position.board, text.strip().rstrip("!?")
    try:
        try:
            move = board.parse_uci(cleaned)
        except chess.InvalidMoveError:
            move = board.parse_san(cleaned)
    except chess.AmbiguousMoveError:
        raise InputError(f"{text!r} could be more than one move in {board.fen()}") from None
    except chess.InvalidMoveError:
        raise InputError(f"{text!r} is not a chess move") from None
    except chess.IllegalMoveError:
        move = chess.Move.null()
    if not move:
        raise InputError(f"{text!r} is not a legal move in {board.fen()}")
    return move
