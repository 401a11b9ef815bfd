"""An immutable chess position. python-chess is the authority on its rules."""

from collections.abc import Sequence

import chess

from engine.games.game import Outcome, Side

FIFTY_MOVE_PLIES = 100
TABLE_WIN = 25_000
"""The score of a win whose distance to mate is not known. No evaluation reaches it."""
WORTH_IN_PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_DRAWING_OCCURRENCES = 3


def side_of(colour: chess.Color) -> Side:
    return Side.FIRST if colour == chess.WHITE else Side.SECOND


def colour_of(side: Side) -> chess.Color:
    return side is Side.FIRST


class Position:
    """Takes over a valid `board`, which is there to be read: copy it before any change.

    `identity` is what must come again for a repetition.
    """

    __slots__ = ("board", "identity")

    def __init__(self, board: chess.Board) -> None:
        board.clear_stack()
        if not board.has_legal_en_passant():
            board.ep_square = None
        self.board = board
        self.identity = (
            *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
            board.occupied_co[chess.WHITE],
            board.turn,
            board.clean_castling_rights(),
            board.ep_square,
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._whole() == other._whole()

    def __hash__(self) -> int:
        return hash(self.identity)

    def __repr__(self) -> str:
        return f"Position({self.board.fen()!r})"

    def _whole(self) -> tuple[object, ...]:
        return self.identity, self.board.halfmove_clock, self.board.fullmove_number

    def scratch_board(self) -> chess.Board:
        """A copy to play on. Writing SAN plays the move too, and threads share positions."""
        return self.board.copy(stack=False)

    def after(self, move: chess.Move) -> Position:
        board = self.scratch_board()
        board.push(move)
        return Position(board)


def repeatable(history: Sequence[Position]) -> Sequence[Position]:
    """The last position and those before it back to the latest capture or pawn move."""
    return history[-1 - min(history[-1].board.halfmove_clock, FIFTY_MOVE_PLIES) :]


def outcome(history: Sequence[Position]) -> Outcome | None:
    """Draws that a player could claim are given at once, on the move that completes them."""
    position = history[-1]
    board = position.board
    if not any(board.generate_legal_moves()):
        if board.is_check():
            return Outcome(side_of(board.turn).other, "checkmate")
        return Outcome(None, "stalemate")
    if board.is_insufficient_material():
        return Outcome(None, "insufficient material")
    if board.halfmove_clock >= FIFTY_MOVE_PLIES:
        return Outcome(None, "the fifty-move rule")
    occurrences = sum(earlier.identity == position.identity for earlier in repeatable(history))
    return Outcome(None, "threefold repetition") if occurrences >= _DRAWING_OCCURRENCES else None
