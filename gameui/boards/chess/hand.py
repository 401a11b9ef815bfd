"""A person's half-made move, in squares."""

import chess

from engine.games.chess.movement import PROMOTIONS, Journey
from gameui.boards.chess.geometry import FILES


class Hand:
    """Turns chosen squares into one of the moves in `gestures`."""

    def __init__(self) -> None:
        self.gestures: dict[Journey, list[chess.Move]] = {}
        self.selected: chess.Square | None = None
        self.promoting: Journey | None = None

    @property
    def sources(self) -> set[chess.Square]:
        return {start for start, _ in self.gestures}

    @property
    def targets(self) -> set[chess.Square]:
        return {end for start, end in self.gestures if start == self.selected}

    @property
    def column(self) -> dict[chess.Square, chess.Move]:
        """The promotions on offer, from the last rank inwards."""
        if self.promoting is None:
            return {}
        moves = {move.promotion: move for move in self.gestures[self.promoting]}
        end = self.promoting[1]
        inwards = FILES if chess.square_rank(end) == 0 else -FILES
        return {end + inwards * index: moves[kind] for index, kind in enumerate(PROMOTIONS)}

    def offer(self, gestures: dict[Journey, list[chess.Move]]) -> None:
        self.gestures = gestures
        if len(gestures.get(self.promoting, ()) if self.promoting else ()) < len(PROMOTIONS):
            self.promoting = None

    def clear(self) -> None:
        self.selected = self.promoting = None

    def put(self, square: chess.Square | None) -> chess.Move | None:
        """Put the selected piece on a square, or pick from the column. Anywhere else cancels."""
        start, column = self.selected, self.column
        self.clear()
        if square is None:
            return None
        if column:
            return column.get(square)
        if start is None or (start, square) not in self.gestures:
            return None
        first, *others = self.gestures[start, square]
        if others:
            self.promoting = start, square
            return None
        return first
