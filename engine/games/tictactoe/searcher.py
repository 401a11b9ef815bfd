"""Tic-tac-toe under the shared alpha-beta."""

from collections.abc import Sequence

from engine.games.tictactoe.board import TicTacToeBoard
from engine.games.tictactoe.game import FEATURES
from engine.games.tictactoe.position import Position
from engine.games.tictactoe.rules import SQUARES
from engine.search.linear import set_weights
from engine.search.request import Options
from engine.search.searcher import AlphaBetaSearcher


class TicTacToeSearcher(AlphaBetaSearcher[Position, int, TicTacToeBoard]):
    board_type = TicTacToeBoard
    most_hash_megabytes = 0.5

    def load(self, board: TicTacToeBoard, history: Sequence[Position], options: Options) -> None:
        position = history[-1]
        set_weights(board.linear, options.weights or FEATURES.weights[FEATURES.learner])
        board.own = position.marks[position.mover]
        board.other = position.marks[position.mover.other]

    def move_of(self, root: Position, code: int) -> int:
        return code - 1

    def longest_game(self, position: Position) -> int:
        return SQUARES - sum(position.marks).bit_count()
