"""A chess move in motion."""

from dataclasses import dataclass

import chess

from engine.games.chess.movement import Journey, journeys
from engine.games.chess.position import Position

SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Slide:
    """The pieces that travel, and those that fade where they were captured."""

    travellers: dict[Journey, chess.Piece]
    captured: dict[chess.Square, chess.Piece]

    @classmethod
    def of(cls, before: Position, move: chess.Move, after: Position, dropped: bool) -> Slide:
        """A piece that was `dropped` on its target has made its journey already."""
        pieces, other = before.board.piece_map(), not before.board.turn
        gone = before.board.occupied_co[other] & ~after.board.occupied_co[other]
        travelling = journeys(before, move)[dropped:]
        return cls(
            {(start, end): pieces[start] for start, end in travelling},
            {} if dropped else {square: pieces[square] for square in chess.scan_forward(gone)},
        )
