"""The pieces that one side has more of than the other, and its lead in pawns."""

import chess
import pygame
from pygame import Rect, Surface

from engine.games.chess.position import WORTH_IN_PAWNS
from gameui import paint
from gameui.boards.chess import art
from gameui.theme import Colour, Theme, Type

PIECE_SIZE = 22
SPACING = 0.66
"""From one piece to the next, in their size."""


def surplus(board: chess.Board, colour: chess.Color) -> list[chess.PieceType]:
    def count(kind: chess.PieceType, owner: chess.Color) -> int:
        return board.pieces_mask(kind, owner).bit_count()

    kinds = reversed(WORTH_IN_PAWNS)
    return [kind for kind in kinds for _ in range(count(kind, colour) - count(kind, not colour))]


def draw(surface: Surface, room: Rect, board: chess.Board, side: chess.Color, theme: Theme) -> None:
    """In too little room only the figure is shown."""
    own, other = surplus(board, side), surplus(board, not side)
    lead = sum(WORTH_IN_PAWNS[kind] for kind in own) - sum(WORTH_IN_PAWNS[kind] for kind in other)
    size, ink, font = theme.px(PIECE_SIZE), theme.palette.muted, theme.font(Type.LABEL)
    figure, step, left = f"+{lead}" if lead > 0 else "", round(size * SPACING), room.left
    if own and (len(own) + 1) * step + font.size(figure)[0] <= room.width:
        for kind in own:
            paint.place(surface, _silhouette(kind, size, ink), (left + step / 2, room.centery))
            left += step
        left += step // 3
    paint.text(surface, figure, font, ink, (left, room.centery), "midleft", room.right - left)


@paint.sprite
def _silhouette(kind: chess.PieceType, size: int, ink: Colour) -> Surface:
    image = art.piece(chess.Piece(kind, chess.BLACK), size).copy()
    image.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    image.fill(ink, special_flags=pygame.BLEND_RGB_ADD)
    return image
