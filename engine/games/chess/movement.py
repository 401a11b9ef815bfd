"""How moves look on a board, and how a hand makes them."""

from collections.abc import Iterable

import chess

from engine.games.chess.position import Position, colour_of
from engine.games.game import Side

Journey = tuple[chess.Square, chess.Square]

PROMOTIONS = (chess.QUEEN, chess.KNIGHT, chess.ROOK, chess.BISHOP)


def journeys(position: Position, move: chess.Move) -> tuple[Journey, ...]:
    """Where each piece goes: in castling, the king and then the rook."""
    if not _is_castling(position.board, move):
        return ((move.from_square, move.to_square),)
    return _castling(position.board, move)


def gestures(position: Position, moves: Iterable[chess.Move]) -> dict[Journey, list[chess.Move]]:
    """The moves meant by putting one square's piece on another. Only a promotion has several.

    A king castles onto its rook, or onto its own target where that is no ordinary step.
    """
    board = position.board
    meant: dict[Journey, list[chess.Move]] = {}
    for move in moves:
        if _is_castling(board, move):
            (king, target), (rook, _) = _castling(board, move)
            meant[king, rook] = [move]
            if chess.square_distance(king, target) > 1:
                meant.setdefault((king, target), [move])
        else:
            meant.setdefault((move.from_square, move.to_square), []).append(move)
    return meant


def premoves(position: Position, side: Side) -> list[chess.Move]:
    """The moves that the waiting `side` might have once the other has moved."""
    board, colour = position.board, colour_of(side)
    rooks = board.clean_castling_rights() & board.occupied_co[colour]
    moves = []
    for start, piece in board.piece_map(mask=board.occupied_co[colour]).items():
        reach = _reach(piece, start) | (rooks if piece.piece_type == chess.KING else 0)
        for end in chess.scan_forward(reach & ~(board.kings & board.occupied_co[colour])):
            if piece.piece_type == chess.PAWN and chess.BB_SQUARES[end] & chess.BB_BACKRANKS:
                moves += [chess.Move(start, end, kind) for kind in PROMOTIONS]
            else:
                moves.append(chess.Move(start, end))
    return moves


def _reach(piece: chess.Piece, square: chess.Square) -> chess.Bitboard:
    """Where a piece could go on an empty board, with a pawn's captures."""
    alone = chess.Board.empty()
    alone.set_piece_at(square, piece)
    alone.turn = piece.color
    reach = alone.attacks_mask(square)
    for move in alone.generate_pseudo_legal_moves():
        reach |= chess.BB_SQUARES[move.to_square]
    return reach


def _is_castling(board: chess.Board, move: chess.Move) -> bool:
    """Unlike python-chess's test, this holds for the side that waits too."""
    if board.piece_type_at(move.from_square) != chess.KING:
        return False
    own = board.occupied_co[bool(board.color_at(move.from_square))]
    onto_rook = board.clean_castling_rights() & own & chess.BB_SQUARES[move.to_square]
    return bool(onto_rook) or chess.square_distance(move.from_square, move.to_square) > 1


def _castling(board: chess.Board, move: chess.Move) -> tuple[Journey, Journey]:
    king, rank = move.from_square, chess.square_rank(move.from_square)
    short = move.to_square > king
    rooks = chess.SquareSet(board.clean_castling_rights() & chess.BB_RANKS[rank])
    files = (chess.FILE_G, chess.FILE_F) if short else (chess.FILE_C, chess.FILE_D)
    king_target, rook_target = (chess.square(file, rank) for file in files)
    return (king, king_target), (max(rooks) if short else min(rooks), rook_target)
