"""Our tables as Python reads them: the worth of each move, and the line that leads to mate."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import chess
import numpy as np

from engine.games.chess.endgames.catalogue import MOST_PIECES, Ending, endings_up_to, spec_of
from engine.games.chess.endgames.probe import DRAWN, index_of, layouts_of, score_of
from engine.games.chess.frame import EMPTY
from engine.games.chess.position import FIFTY_MOVE_PLIES, Position, outcome, repeatable
from engine.search.board import WIN
from engine.search.report import Finding, Line, Source, mate_of
from engine.tables import load_stored

_ENDINGS = {spec_of(ending): ending for ending in endings_up_to(MOST_PIECES)}


def stored_tables() -> dict[Ending, np.ndarray]:
    return {_ENDINGS[spec]: table for spec, table in load_stored(_ENDINGS).items()}


class MateTables:
    """Scores are the search's, for the side to move. A board that is handed in may be played on."""

    def __init__(self, tables: Mapping[Ending, np.ndarray]) -> None:
        self.tables = tables
        self._by_pair = {
            pair: (table, layout)
            for ending, table in tables.items()
            for pair, layout in layouts_of(ending).items()
        }
        self._lines: dict[object, tuple[chess.Move, ...]] = {}

    def score(self, board: chess.Board, ply: int = 0) -> int | None:
        """The score if there were no fifty-move rule; None if no table has the position."""
        if board.occupied.bit_count() > MOST_PIECES or board.castling_rights:
            return None
        if board.ep_square is not None and board.has_legal_en_passant():
            scores = [score for _, score in self._move_scores(board, ply)]
            return None if None in scores else max(score or 0 for score in scores)
        entry = self._entry(board)
        return None if entry is None else score_of(entry, ply)

    def finding(
        self, history: Sequence[Position], moves: Sequence[chess.Move], count: int
    ) -> Finding[chess.Move] | None:
        """The best `count` of `moves`; None if the tables do not settle what those are worth."""
        root = history[-1]
        if self.score(root.scratch_board()) is None:
            return None
        ranked = []
        for move in moves:
            after = root.after(move)
            board, ended = after.scratch_board(), outcome([*repeatable(history), after])
            score = 0 if ended and ended.winner is None else self.score(board, 1)
            if score is None:
                return None
            promise = self._promise(board, root.board.is_capture(move)) if score == 0 else ()
            ranked.append((-score, promise, move, after))
        ranked.sort(key=lambda each: each[:2], reverse=True)
        if any(_may_be_too_slow(score, after) for score, _, _, after in ranked[:count]):
            return None
        lines = tuple(
            Line((move, *(self.line(after) if score else ())), score, mate_of(score))
            for score, _, move, after in ranked[:count]
        )
        is_proved = not self._may_repeat(history, lines[0].score)
        return Finding(lines, is_proved, settled=True, source=Source.TABLE)

    def line(self, position: Position) -> tuple[chess.Move, ...]:
        """The quickest mate against the longest defence, as far as the tables have it."""
        if position.identity not in self._lines:
            board = position.scratch_board()
            wanted = self.score(board)
            while wanted:
                scores = self._move_scores(board, len(board.move_stack))
                move = next((move for move, score in scores if score == wanted), None)
                if move is None:
                    break
                board.push(move)
                wanted = -wanted
            self._lines[position.identity] = tuple(board.move_stack)
        return self._lines[position.identity]

    def _entry(self, board: chess.Board) -> int | None:
        squares = list(chess.scan_forward(board.occupied & ~board.kings))
        if not squares:
            return DRAWN
        first, second, *_ = [*(_piece_at(board, square) for square in squares), EMPTY]
        if (first, second) not in self._by_pair:
            return None
        table, layout = self._by_pair[first, second]
        king, black_king = (chess.lsb(board.pieces_mask(chess.KING, c)) for c in chess.COLORS)
        return int(
            table[index_of(layout, not board.turn, king, black_king, squares[0], squares[-1])]
        )

    def _move_scores(self, board: chess.Board, ply: int) -> Iterator[tuple[chess.Move, int | None]]:
        for move in list(board.generate_legal_moves()):
            board.push(move)
            score = self.score(board, ply + 1)
            board.pop()
            yield move, score and -score

    def _promise(self, board: chess.Board, took: bool) -> tuple[float, ...]:
        """Ranks moves that draw: leave nothing to take, and as many ways to go wrong as may be."""
        if board.is_insufficient_material() or board.is_stalemate():
            return (took, float(took))
        replies = list(self._move_scores(board, 0))
        hangs = any(board.is_capture(move) and not score for move, score in replies)
        return (not hangs, sum((score or 0) < 0 for _, score in replies) / len(replies))

    def _may_repeat(self, history: Sequence[Position], score: float) -> bool:
        """Whether the way to mate could pass a position that the game has had twice."""
        earlier = repeatable(history)
        counts = Counter(position.identity for position in earlier)
        return bool(score) and any(
            abs(self.score(position.scratch_board()) or 0) > abs(score)
            for position in earlier
            if counts[position.identity] > 1
        )


def _piece_at(board: chess.Board, square: chess.Square) -> int:
    kind = (board.piece_type_at(square) or chess.PAWN) - chess.PAWN
    return 2 * kind + (board.occupied_co[chess.BLACK] >> square & 1)


def _may_be_too_slow(score: int, after: Position) -> bool:
    """Whether the fifty-move rule could come before the mate that a root move is scored with."""
    return score != 0 and after.board.halfmove_clock + WIN - abs(score) - 1 > FIFTY_MOVE_PLIES
