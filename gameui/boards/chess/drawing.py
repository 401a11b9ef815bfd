"""Draws one frame of the chess board, layer by layer."""

from dataclasses import dataclass

import chess
from pygame import Surface

from engine.games.chess.movement import Journey, journeys
from engine.games.chess.position import Position, colour_of
from gameui import paint
from gameui.boards import materials, motion
from gameui.boards.chess import art
from gameui.boards.chess.animation import Slide
from gameui.boards.chess.geometry import Squares
from gameui.boards.chess.hand import Hand
from gameui.boards.view import Scene
from gameui.theme import WHITE, Colour

GHOST_OPACITY = 0.3
HELD_SCALE = 1.1


@dataclass(frozen=True, slots=True)
class Painter:
    surface: Surface
    squares: Squares
    radius: int
    scene: Scene[Position, chess.Move]

    def ground(self, premove: Journey | None) -> None:
        """The squares, with the last move, the premove and a check."""
        rect, board, last = self.squares.rect, self.scene.position.board, self.scene.last
        self.surface.blit(art.board(rect.width, self.squares.flipped, self.radius), rect)
        if last is not None:
            start, end = journeys(last.before, last.move)[0]
            for square in {start, end if end != start else last.move.to_square}:
                self._tint(square, art.LAST_MOVE)
        for square in premove or ():
            self._tint(square, art.PREMOVE)
        king = board.king(board.turn)
        if king is not None and board.is_check():
            paint.place(self.surface, art.check(self.squares.size), self.squares.centre(king))

    def choices(self, hand: Hand, pointed: chess.Square | None) -> None:
        if hand.selected is None:
            return
        waiting = not self.scene.legal
        self._tint(hand.selected, art.PREMOVE if waiting else art.SELECTED)
        for square in hand.targets:
            if square == pointed:
                self._tint(square, art.PREMOVE if waiting else art.HOVERED)
            else:
                occupied = self.scene.position.board.piece_at(square) is not None
                colour = art.PREMOVE if waiting else art.TARGET
                art.target(self.surface, self.squares.area(square), occupied, colour)

    def pieces(self, lifted: chess.Square | None, slide: Slide, share: float) -> None:
        """All the pieces, with a slide `share` of the way through."""
        arriving = {end for _, end in slide.travellers}
        for square, piece in slide.captured.items():
            self._piece(piece, square, 1 - share**2)
        for square, piece in self.scene.position.board.piece_map().items():
            if square not in arriving:
                self._piece(piece, square, GHOST_OPACITY if square == lifted else 1)
        for (start, end), piece in reversed(slide.travellers.items()):
            at = motion.glide(self.squares.centre(start), self.squares.centre(end), share)
            paint.place(self.surface, art.piece(piece, self.squares.size), at)

    def held(self, square: chess.Square, at: tuple[int, int]) -> None:
        piece = self.scene.position.board.piece_at(square)
        if piece is not None:
            paint.place(self.surface, art.piece(piece, round(self.squares.size * HELD_SCALE)), at)

    def verdicts(self) -> None:
        """The engine's choice, and the result."""
        scene = self.scene
        if scene.marked is not None:
            start, end = scene.marked.move.from_square, scene.marked.move.to_square
            art.arrow(self.surface, self.squares, start, end, art.BEST)
        if scene.outcome is not None:
            winner, board = scene.outcome.winner, scene.position.board
            for king in chess.scan_forward(board.kings):
                won = None if winner is None else board.color_at(king) == colour_of(winner)
                art.result(self.surface, self.squares.area(king), won)

    def arrows(self, drawn: list[Journey]) -> None:
        for start, end in drawn:
            art.arrow(self.surface, self.squares, start, end, art.DRAWN)

    def column(self, column: dict[chess.Square, chess.Move], pointed: chess.Square | None) -> None:
        if not column:
            return
        paint.box(self.surface, self.squares.rect, art.VEIL, self.radius)
        size = self.squares.size
        for square, move in column.items():
            colour = bool(self.scene.position.board.color_at(move.from_square))
            centre, lit = self.squares.centre(square), square == pointed
            piece = chess.Piece(move.promotion or chess.QUEEN, colour)
            paint.disc(self.surface, centre, size * 0.48, WHITE if lit else art.CHOICE)
            paint.place(
                self.surface, art.piece(piece, round(size * (0.9 if lit else 0.78))), centre
            )

    def cursor(self, square: chess.Square) -> None:
        area, width = self.squares.area(square), max(self.squares.size // 18, 2)
        paint.box(self.surface, area, WHITE, self.radius, width + width // 2)
        paint.box(self.surface, area, materials.CURSOR, self.radius, width)

    def _piece(self, piece: chess.Piece, square: chess.Square, opacity: float) -> None:
        image = art.piece(piece, self.squares.size)
        paint.place(self.surface, image, self.squares.centre(square), opacity)

    def _tint(self, square: chess.Square, colour: Colour) -> None:
        # Tinting the whole board through a window keeps a corner square's rounded corner.
        with paint.clipped(self.surface, self.squares.area(square)):
            paint.box(self.surface, self.squares.rect, colour, self.radius)
