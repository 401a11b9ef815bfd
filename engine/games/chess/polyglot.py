"""Opening books in the Polyglot format, as bytes. python-chess gives the positions' keys."""

import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import chess
import chess.polyglot
import numpy as np

from engine.errors import InputError
from engine.games.book import BookMove, PlayedGame
from engine.games.chess.movement import journeys
from engine.games.chess.position import Position

_ENTRY = np.dtype([("key", ">u8"), ("move", ">u2"), ("weight", ">u2"), ("learn", ">u4")])
_HEAVIEST = 0xFFFF
_ORIGIN_AT, _PROMOTION_AT = 6, 12

Weights = Mapping[int, Mapping[int, float]]
"""By a position's key and a move's code."""


class PolyglotBook:
    """A `Book`. Entries with no weight, or with no legal move, are passed over."""

    def __init__(self, contents: bytes) -> None:
        if not contents or len(contents) % _ENTRY.itemsize:
            raise InputError("it is empty, cut short or no Polyglot book")
        self._entries = np.frombuffer(contents, _ENTRY)
        keys = self._entries["key"]
        if np.any(keys[1:] < keys[:-1]):
            raise InputError("it is damaged or no Polyglot book: its entries are out of order")

    def __call__(self, position: Position) -> list[BookMove[chess.Move]]:
        key, keys = key_of(position), self._entries["key"]
        start, end = bisect.bisect_left(keys, key), bisect.bisect_right(keys, key)
        if start == end:
            return []
        moves = list(position.board.generate_legal_moves())
        # Some books write castling as the king's own two steps.
        by_code = {_plain_code(move): move for move in moves if not position.board.chess960}
        by_code |= {code_of(position, move): move for move in moves}
        return [
            BookMove(by_code[code], weight)
            for _, code, weight, _ in self._entries[start:end].tolist()
            if weight and code in by_code
        ]


def key_of(position: Position) -> int:
    return chess.polyglot.zobrist_hash(position.board)


def code_of(position: Position, move: chess.Move) -> int:
    """Castling is written as the king taking its rook."""
    _, *rook = journeys(position, move)
    return _plain_code(chess.Move(move.from_square, rook[0][0]) if rook else move)


def _plain_code(move: chess.Move) -> int:
    promotion = move.promotion - chess.PAWN if move.promotion else 0
    return move.to_square | move.from_square << _ORIGIN_AT | promotion << _PROMOTION_AT


def book_contents(weights: Weights) -> bytes:
    """A position's weights are scaled down together if need be. Raises InputError."""
    rows = []
    for key, moves in sorted(weights.items()):
        scale = _HEAVIEST / max(_HEAVIEST, *moves.values())
        for code, weight in sorted(moves.items(), key=lambda entry: -entry[1]):
            if weight > 0:
                rows.append((key, code, max(round(weight * scale), 1), 0))
    if not rows:
        raise InputError("there is no move to put in the book")
    return np.array(rows, _ENTRY).tobytes()


def weights_from(games: Iterable[PlayedGame]) -> Weights:
    """As is usual, a move counts 2 for each win and 1 for each draw."""
    weights: dict[int, Counter[int]] = defaultdict(Counter)
    for game in games:
        for position, move in zip(game.positions, game.moves, strict=False):
            points = game.points if position.board.turn == chess.WHITE else 1 - game.points
            weights[key_of(position)][code_of(position, move)] += round(2 * points)
    return weights
