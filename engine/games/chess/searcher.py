"""Chess under the shared alpha-beta."""

from collections.abc import Sequence
from pathlib import Path

import chess

from engine.games.chess.board import EVALUATION_CODES, ChessBoard
from engine.games.chess.endgames.mates import MateTables, stored_tables
from engine.games.chess.endgames.probe import stock
from engine.games.chess.game import FEATURES, Chess
from engine.games.chess.loading import load_rows, move_of, rows_of
from engine.games.chess.position import Position, repeatable
from engine.games.chess.weights import install, read_weights, shipped
from engine.search.control import Control
from engine.search.deepening import Outset
from engine.search.linear import set_weights
from engine.search.report import Finding
from engine.search.request import Options, Request
from engine.search.searcher import PLAIN_TECHNIQUES, AlphaBetaSearcher
from engine.search.techniques import Technique
lazy from engine.games.chess.endgames.syzygy import syzygy_finding


class ChessSearcher(AlphaBetaSearcher[Position, chess.Move, ChessBoard]):
    board_type = ChessBoard
    default_techniques = PLAIN_TECHNIQUES | {
        Technique.ASPIRATION,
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
        Technique.TABLES,
    }

    _mates = MateTables({})
    _weights_file: Path | None = None

    def begin(self, request: Request[Position, chess.Move], control: Control) -> Outset[chess.Move]:
        uses_tables = Technique.TABLES in request.options.techniques(self.default_techniques)
        self._mates = MateTables(stored_tables() if uses_tables else {})
        if request.options.network != self._weights_file:
            self._workers.clear()
            self._weights_file = request.options.network
        return super().begin(request, control)

    def equip(self, board: ChessBoard) -> None:
        install(read_weights(self._weights_file) if self._weights_file else shipped(), board)

    def load(self, board: ChessBoard, history: Sequence[Position], options: Options) -> None:
        usual = FEATURES.learner if options.weights else Chess.evaluations[0]
        board.evaluation = EVALUATION_CODES[options.evaluation or usual]
        set_weights(board.linear, options.weights or FEATURES.weights[FEATURES.learner])
        stock(board.shelf, self._mates.tables)
        load_rows(board, rows_of(repeatable(history)))

    def move_of(self, root: Position, code: int) -> chess.Move:
        return move_of(code, root.board.chess960)

    def look_up(
        self, request: Request[Position, chess.Move], moves: Sequence[chess.Move]
    ) -> Finding[chess.Move] | None:
        finding = self._mates.finding(request.history, moves, request.options.lines)
        if finding is not None or request.tablebase is None:
            return finding
        return syzygy_finding(request.tablebase, request.history, moves, request.options.lines)

    def mating_line(self, root: Position, moves: tuple[chess.Move, ...]) -> tuple[chess.Move, ...]:
        board = root.scratch_board()
        for move in moves:
            board.push(move)
        return moves + self._mates.line(Position(board))
