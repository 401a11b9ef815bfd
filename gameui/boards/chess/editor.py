"""Setting up a chess position."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

import chess
from pygame import Rect, Surface

from engine.games.chess.game import GAME
from engine.games.chess.position import Position, colour_of, side_of
from engine.games.game import Side
from gameui import paint
from gameui.boards.chess import art
from gameui.boards.chess.geometry import Squares
from gameui.boards.editor import Editor, Field, mover_field
from gameui.boards.view import AnyView

_BACK_RANKS = {chess.WHITE: chess.BB_RANK_1, chess.BLACK: chess.BB_RANK_8}


class ChessEditor(Editor[Position, chess.Square, chess.Piece]):
    things: ClassVar[Mapping[Any, str]] = {
        chess.Piece(kind, colour): f"{chess.COLOR_NAMES[colour].title()} {chess.piece_name(kind)}"
        for colour in (chess.WHITE, chess.BLACK)
        for kind in reversed(chess.PIECE_TYPES)
    }

    def cleared(self, draft: Position) -> Position:
        return Position(chess.Board(None, chess960=draft.board.chess960))

    def areas(self, view: AnyView) -> Mapping[chess.Square, Rect]:
        squares = Squares(view.rect, view.scene.flipped)
        return {square: squares.area(square) for square in chess.SQUARES}

    def draw_thing(self, surface: Surface, thing: chess.Piece, rect: Rect) -> None:
        paint.place(surface, art.piece(thing, rect.width), rect.center)

    def top(self, draft: Position, spot: chess.Square) -> chess.Piece | None:
        return draft.board.piece_at(spot)

    def put(self, draft: Position, spot: chess.Square, thing: chess.Piece) -> Position:
        """A side has one king, so putting it down moves it."""
        board = _edited(draft)
        for king in board.pieces(chess.KING, thing.color) if thing.piece_type == chess.KING else ():
            board.remove_piece_at(king)
        board.set_piece_at(spot, thing)
        return _settled(board)

    def taken(self, draft: Position, spot: chess.Square) -> Position:
        board = _edited(draft)
        board.remove_piece_at(spot)
        return _settled(board)

    def fields(self, draft: Position) -> Sequence[Field[Position]]:
        board = draft.board
        fields = [mover_field(GAME, side_of(board.turn), partial(_with_mover, draft))]
        for side in Side:
            rank = _BACK_RANKS[colour_of(side)]
            rights = board.clean_castling_rights() & rank
            labels = {chess.BB_EMPTY: "None", **_castlings(board, colour_of(side))}
            labels.setdefault(rights, "As it is")
            title = f"{GAME.side_names[side]} castles"
            fields.append(Field(title, labels, rights, partial(_with_rights, draft, rank)))
        passing = partial(_with_passed_square, draft)
        squares = {each: chess.square_name(each) for each in _passed_squares(draft)}
        fields.append(Field("En passant", {None: "None", **squares}, board.ep_square, passing))
        return [field for field in fields if len(field.labels) > 1]


def _edited(draft: Position) -> chess.Board:
    """The moves that led here no longer count."""
    board = draft.scratch_board()
    board.ep_square, board.halfmove_clock, board.fullmove_number = None, 0, 1
    return board


def _settled(board: chess.Board) -> Position:
    board.castling_rights = board.clean_castling_rights()
    return Position(board)


def _with_mover(draft: Position, side: Side) -> Position:
    board = _edited(draft)
    board.turn = colour_of(side)
    return _settled(board)


def _with_rights(draft: Position, rank: chess.Bitboard, rights: chess.Bitboard) -> Position:
    board = draft.scratch_board()
    board.castling_rights = board.castling_rights & ~rank | rights
    return _settled(board)


def _castlings(board: chess.Board, colour: chess.Color) -> dict[chess.Bitboard, str]:
    """Each choice of rights that a side's king and rooks allow."""
    trial, king = board.copy(stack=False), board.king(colour)
    trial.castling_rights = board.pieces_mask(chess.ROOK, colour) & _BACK_RANKS[colour]
    rooks = trial.clean_castling_rights()
    if king is None or not rooks:
        return {}
    labels = {
        chess.BB_SQUARES[rook]: "O-O" if rook > king else "O-O-O"
        for rook in chess.scan_reversed(rooks)
    }
    labels.setdefault(rooks, "Both")
    return labels


def _with_passed_square(draft: Position, square: chess.Square | None) -> Position:
    board = draft.scratch_board()
    board.ep_square = square
    return Position(board)


def _passed_squares(draft: Position) -> list[chess.Square]:
    """Where the side to move could take en passant."""
    rank = chess.BB_RANK_6 if draft.board.turn == chess.WHITE else chess.BB_RANK_3
    boards = [_with_passed_square(draft, square).board for square in chess.scan_forward(rank)]
    return [
        board.ep_square
        for board in boards
        if board.ep_square is not None and not board.status() & chess.Status.INVALID_EP_SQUARE
    ]


EDITOR = ChessEditor()
