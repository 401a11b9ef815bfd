"""Chess under the shared alpha-beta."""

from collections.abc import Sequence

import chess

from engine.games.chess.board import EVALUATION_CODES, ChessBoard
from engine.games.chess.game import Chess
from engine.games.chess.loading import load_rows, move_of, rows_of
from engine.games.chess.position import Position, repeatable
from engine.games.chess.weights import install, shipped
from engine.search.request import Options
from engine.search.searcher import PLAIN_TECHNIQUES, AlphaBetaSearcher
from engine.search.techniques import Technique


class ChessSearcher(AlphaBetaSearcher[Position, chess.Move, ChessBoard]):
    board_type = ChessBoard
    default_techniques = PLAIN_TECHNIQUES | {
        Technique.ASPIRATION,
        Technique.KILLERS,
        Technique.HISTORY,
        Technique.CONTINUATION,
        Technique.CORRECTION,
        Technique.EXCHANGES,
        Technique.CHECKS,
        Technique.SINGULAR,
        Technique.NULL_MOVE,
        Technique.ZUGZWANG_GUARD,
        Technique.REDUCTIONS,
        Technique.LATE_PRUNING,
        Technique.FUTILITY,
    }

    def equip(self, board: ChessBoard) -> None:
        install(shipped(), board)

    def load(self, board: ChessBoard, history: Sequence[Position], options: Options) -> None:
        board.evaluation = EVALUATION_CODES[options.evaluation or Chess.evaluations[0]]
        load_rows(board, rows_of(repeatable(history)))

    def move_of(self, root: Position, code: int) -> chess.Move:
        return move_of(code, root.board.chess960)
