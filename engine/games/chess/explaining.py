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
from engine.games.chess.terms import MATERIAL, MOST_MOVES, TERMS, Counts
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


def _mobility_name(kind: str, moves: int) -> str:
    count = f"{2 * moves} or {2 * moves + 1}" if kind == "queen" else str(moves)
    return f"{kind} with {count} {'move' if count == '1' else 'moves'}"


_KINDS = [chess.piece_name(kind) for kind in chess.PIECE_TYPES]
_OFFICERS = _KINDS[1:-1]
_BY_RANK = [f"on rank {rank}" for rank in chess.RANK_NAMES]
_PARTS = {
    "piece squares": [
        f"{kind} on {near}{rank} or {far}{rank}"
        for kind in _KINDS
        for rank in chess.RANK_NAMES
        for near, far in zip("abcd", "hgfe", strict=True)
    ],
    "mobility": [_mobility_name(kind, moves) for kind in _OFFICERS for moves in range(MOST_MOVES)],
    "pawns abreast": _BY_RANK,
    "passed pawns": _BY_RANK,
    "passed pawns free to advance": _BY_RANK,
    "kings near passed pawns": ["own king’s distance × rank", "enemy king’s distance × rank"],
    "open files": ["rooks on open files", "rooks on half-open files"],
    "king shelter": ["pawns one rank ahead", "pawns two ranks ahead", "files with no pawn"],
    "king attack": [f"{kind} attacks beside the king" for kind in _OFFICERS],
    "king attackers": [
        f"{count} of them, {queen} a queen"
        for count in ("none", "one", "two", "three", "four")
        for queen in ("without", "with")
    ],
    "safe checks": [f"by a {kind}" for kind in _OFFICERS],
    "king tropism": [f"{kind}’s nearness to the king" for kind in _OFFICERS],
    "threats": ["by pawns", "by minor pieces", "by rooks on queens", "on unguarded pieces"],
}
"""A name for each weight of the terms that have several. Ranks count from a side's own edge."""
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

    def weigh(self, position: Position) -> tuple[np.ndarray, np.ndarray]:
        """White's and Black's row of counts, and the weights."""
        self._searcher.load(self._board, (position,), Options(self._evaluation))
        if self._evaluation in FEATURES.weights:
            count_features(self._board)
            weights = np.array(FEATURES.weights[self._evaluation])
            counts = self._board.linear.counts[:: 1 if position.board.turn else -1, : len(weights)]
            return counts.copy(), weights
        tally = new(Counts)
        middlegame = _count_terms(self._board, tally) / FULL_PHASE
        return tally.seen.copy(), classical_centipawns(shipped()) @ (middlegame, 1 - middlegame)


def explain(position: Position, evaluation: str) -> Explanation:
    scales = _Scales(evaluation)
    score = scales.score(position) or 0.0
    pieces = chess.SquareSet(position.board.occupied & ~position.board.kings)
    lifted = {square: _without(position, square) for square in pieces}
    if evaluation == NETWORK:
        terms = _network_terms(scales, position, score, lifted)
        return completed(score, terms, "kings, and the pieces together", _LEGEND)
    spans = _SPANS
    if evaluation in FEATURES.weights:
        names = FEATURES.names[: len(FEATURES.weights[evaluation])]
        spans = {name: range(index, index + 1) for index, name in enumerate(names)}
    terms = _weighted_terms(scales, position, spans, lifted)
    return completed(score, terms, "ending rules and rounding", _LEGEND)


def _weighted_terms(
    scales: _Scales, position: Position, spans: dict[str, range], lifted: dict[int, Position]
) -> list[Term]:
    counts, weights = scales.weigh(position)
    worths = _worths(counts, weights)
    losses = {square: worths - _worths(*scales.weigh(other)) for square, other in lifted.items()}

    def term(name: str, span: range) -> Term:
        lost = {(square,): float(each[span].sum()) for square, each in losses.items()}
        marks: Marks = {place: loss for place, loss in lost.items() if round(loss)}
        whole = Term(name, float(worths[span].sum()), marks=marks)
        if len(span) == 1:
            white, black = counts[:, span.start].tolist()
            return replace(whole, counts=(white, black), weight=float(weights[span.start]))
        named = zip(_PARTS[name], span, strict=True)
        parts = (term(part, range(at, at + 1)) for part, at in named if counts[:, at].any())
        return replace(whole, parts=tuple(parts))

    return [term(name, span) for name, span in spans.items() if counts[:, span].any()]


def _worths(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return np.asarray((counts[0] - counts[1]) * weights)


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
