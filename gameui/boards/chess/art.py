"""The look of the chess board: squares, pieces and marks."""

import chess
import chess.svg
import pygame
from pygame import Rect, Surface, Vector2

from gameui import paint
from gameui.boards import materials
from gameui.boards.chess.geometry import Squares
from gameui.theme import WHITE, Colour, faded

LIGHT_SQUARE: Colour = (240, 217, 181)
DARK_SQUARE: Colour = (181, 136, 99)
LAST_MOVE: Colour = (236, 200, 40, 110)
SELECTED: Colour = (24, 84, 44, 120)
TARGET: Colour = (24, 84, 44, 128)
HOVERED: Colour = (24, 84, 44, 76)
PREMOVE: Colour = (24, 36, 104, 110)
DRAWN: Colour = (226, 120, 0, 190)
BEST = faded(materials.BEST, 0.72)
VEIL: Colour = (22, 21, 18, 165)
CHOICE: Colour = (214, 210, 202)
WINNER: Colour = (44, 108, 204)
LOSER: Colour = (196, 84, 28)
DRAW: Colour = (84, 82, 78)

_PIECE_BOX = (0, 0, chess.svg.SQUARE_SIZE, chess.svg.SQUARE_SIZE)
_UNIT_BOX = (0, 0, 100, 100)
# Below this size the SVG loader loses a piece's outline.
_SMALLEST_DRAWING = 24
_COORDINATE_SHARE = 0.165


@paint.sprite
def board(side: int, flipped: bool, radius: int) -> Surface:
    image = paint.blank((side, side))
    squares = Squares(image.get_rect(), flipped)
    size, inset = round(squares.size * _COORDINATE_SHARE), squares.size * 0.05
    for square in chess.SQUARES:
        light = chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES
        ground, ink = (LIGHT_SQUARE, (150, 104, 68)) if light else (DARK_SQUARE, (250, 234, 206))
        area = squares.area(square)
        image.fill(ground, area)
        file, rank = tuple(chess.square_name(square))
        if area.left == 0:
            materials.label(image, rank, (inset, area.top + inset / 3), size, ink, "topleft")
        if area.bottom == side:
            materials.label(image, file, (area.right - inset, side), size, ink, "bottomright")
    return materials.round_corners(image, radius)


@paint.sprite
def piece(kind: chess.Piece, size: int) -> Surface:
    if size < _SMALLEST_DRAWING:
        return pygame.transform.smoothscale(piece(kind, 3 * _SMALLEST_DRAWING), (size, size))
    return paint.svg((size, size), chess.svg.PIECES[kind.symbol()], _PIECE_BOX)


@paint.sprite
def check(size: int) -> Surface:
    glow = """<radialGradient id="g" gradientUnits="userSpaceOnUse" cx="50" cy="52" r="58">
        <stop offset="0.2" stop-color="#ff1a00"/>
        <stop offset="0.95" stop-color="#c81400" stop-opacity="0"/></radialGradient>
        <rect width="100" height="100" fill="url(#g)"/>"""
    return paint.svg((size, size), glow, _UNIT_BOX)


def target(surface: Surface, area: Rect, occupied: bool, colour: Colour) -> None:
    """A dot on an empty square, and a ring round a piece."""
    if occupied:
        paint.disc(surface, area.center, area.width * 0.49, colour, area.width * 0.085)
    else:
        paint.disc(surface, area.center, area.width * 0.14, colour)


def arrow(surface: Surface, squares: Squares, start: int, end: int, colour: Colour) -> None:
    """From one square to another, or a ring if they are the same."""
    tail, tip = squares.centre(start), squares.centre(end)
    if start == end:
        paint.disc(surface, tail, squares.size * 0.47, colour, squares.size * 0.065)
    else:
        clearance = (tip - tail).normalize() * squares.size * 0.3
        paint.arrow(surface, tail + clearance, tip + clearance / 4, colour, squares.size * 0.16)


def result(surface: Surface, area: Rect, won: bool | None) -> None:
    """A badge in the corner of a king's square: it won, lost, or (None) drew."""
    radius = area.width * 0.19
    centre = Vector2(area.topright) + Vector2(-radius, radius) * 1.12
    colour, icon = {True: (WINNER, "crown"), False: (LOSER, "x"), None: (DRAW, "equal")}[won]
    paint.disc(surface, centre, radius * 1.1, WHITE)
    paint.disc(surface, centre, radius, colour)
    paint.icon(surface, icon, centre, round(radius * 1.3), WHITE)
