"""The chess evaluations, term by term. A piece is marked with what a term loses without it."""

from dataclasses import replace

import chess
import numpy as np

from engine.compiled import kernel, new
from engine.games.chess.board import ChessBoard
from engine.games.chess.classical import FULL_PHASE, phase_of, weigh_position
from engine.games.chess.game import FEATURES, GAME
from engine.games.chess.position import Position
from engine.games.chess.searcher import ChessSearcher
from engine.games.chess.terms import MATERIAL, TERMS, Counts
from engine.games.chess.weights import NETWORK, classical_centipawns, shipped
from engine.games.explanation import Explanation, Marks, Term, completed
from engine.search.board import MAX_MOVES
from engine.search.linear import count_features
from engine.search.perft import root_outlook
from engine.search.request import Options

_PIECE_NAMES = FEATURES.names[: len(TERMS["material"])]
_SPANS = {
    **{name: range(MATERIAL + kind, MATERIAL + kind + 1) for kind, name in enumerate(_PIECE_NAMES)},
    **{name: span for name, span in TERMS.items() if name != "material"},
}
_LEGEND = "Each piece shows how much of the score would go if it were lifted off the board."


@kernel
def _count_terms(board: ChessBoard, counts: Counts) -> int:
    weigh_position(board.frame(), counts)
    return phase_of(board.frame())


class _Scales:
    """Weighs positions for White, with the search's own board."""

    def __init__(self, evaluation: str) -> None:
        self._evaluation = evaluation
        self._searcher, self._board = ChessSearcher(GAME.outcome), new(ChessBoard)
        self._searcher.equip(self._board)

    def score(self, position: Position) -> float | None:
        """None if the mover has no move."""
        self._searcher.load(self._board, (position,), Options(self._evaluation))
        moves, score = root_outlook(self._board, np.zeros(MAX_MOVES, np.int32))
        return (score if position.board.turn == chess.WHITE else -score) if moves else None

    def terms(self, position: Position) -> list[Term]:
        self._searcher.load(self._board, (position,), Options(self._evaluation))
        if self._evaluation not in FEATURES.weights:
            return self._classical_terms()
        count_features(self._board)
        white, black = self._board.linear.counts[:: 1 if position.board.turn else -1].tolist()
        rows = zip(FEATURES.names, FEATURES.weights[self._evaluation], white, black, strict=False)
        return [Term(name, weight * (w - b), (w, b), weight) for name, weight, w, b in rows]

    def _classical_terms(self) -> list[Term]:
        counts = new(Counts)
        middlegame = _count_terms(self._board, counts) / FULL_PHASE
        weights = classical_centipawns(shipped()) @ (middlegame, 1 - middlegame)
        terms = []
        for name, span in _SPANS.items():
            white, black = counts.seen[:, span]
            term = Term(name, float((white - black) @ weights[span]))
            if len(span) == 1:
                both = int(white[0]), int(black[0])
                term = replace(term, counts=both, weight=float(weights[span.start]))
            terms.append(term)
        return terms


def explain(position: Position, evaluation: str) -> Explanation:
    scales = _Scales(evaluation)
    score = scales.score(position) or 0.0
    pieces = chess.SquareSet(position.board.occupied & ~position.board.kings)
    lifted = {square: _without(position, square) for square in pieces}
    if evaluation == NETWORK:
        terms = _network_terms(scales, position, score, lifted)
        return completed(score, terms, "kings, and the pieces together", _LEGEND)
    others = {square: scales.terms(other) for square, other in lifted.items()}
    terms = []
    for index, term in enumerate(scales.terms(position)):
        losses = {square: term.worth - each[index].worth for square, each in others.items()}
        marks: Marks = {(square,): loss for square, loss in losses.items() if round(loss)}
        if term.worth or marks or (term.counts and any(term.counts)):
            terms.append(replace(term, marks=marks))
    return completed(score, terms, "ending rules and rounding", _LEGEND)


def _without(position: Position, square: chess.Square) -> Position:
    board = position.scratch_board()
    board.remove_piece_at(square)
    board.ep_square, board.castling_rights = None, board.clean_castling_rights()
    return Position(board)


def _network_terms(
    scales: _Scales, position: Position, score: float, lifted: dict[chess.Square, Position]
) -> list[Term]:
    scores = {square: scales.score(other) for square, other in lifted.items()}
    terms = []
    for kind, name in enumerate(_PIECE_NAMES, chess.PAWN):
        white, black = (position.board.pieces(kind, side) for side in (chess.WHITE, chess.BLACK))
        marks: Marks = {
            (square,): score - rest
            for square in white | black
            if (rest := scores[square]) is not None
        }
        if marks:
            terms.append(Term(name, sum(marks.values()), (len(white), len(black)), marks=marks))
    return terms
