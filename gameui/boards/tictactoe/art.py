"""The look of tic-tac-toe: pen strokes on a slate."""

import pygame
from pygame import Rect, Surface, Vector2

from engine.games.game import Side
from engine.games.tictactoe.position import SQUARE_NAMES
from engine.games.tictactoe.rules import SIZE, SQUARES
from gameui import paint
from gameui.boards import materials
from gameui.boards.frame import Frame
from gameui.theme import Colour

MARGIN = 0.24
UNITS = SIZE + 2 * MARGIN
"""A square is one unit wide."""

INKS: tuple[Colour, Colour] = ((104, 178, 255), (255, 172, 76))
CHALK: Colour = (240, 238, 230)
_GRID: Colour = (104, 118, 126)
_SLATE_TOP, _SLATE_BOTTOM = (46, 56, 63), (33, 40, 46)
_FRAME_WOOD = ((128, 84, 46), (196, 146, 94))
_FRAME_WIDTH = 0.085
# The marks are measured in hundredths of a square, from its middle.
_PEN = 10
_STROKES = (
    [[Vector2(x, -24.5) * (1 - step / 24) for step in range(49)] for x in (-24.5, 24.5)],
    [[Vector2(0, -27).rotate(15 - 4 * step) for step in range(92)]],
)


def frame(rect: Rect) -> Frame:
    return Frame(rect, (UNITS, UNITS))


def middle(square: int) -> Vector2:
    row, column = divmod(square, SIZE)
    return Vector2(column, row) + Vector2(MARGIN + 0.5)


@paint.sprite
def slate(side: int, radius: int) -> Surface:
    image = materials.wood((side, side), *_FRAME_WOOD, radius)
    board = frame(image.get_rect())
    inner = image.get_rect().inflate((-2 * min(board.px(_FRAME_WIDTH), side // 2),) * 2)
    shades = paint.blank((1, 2))
    shades.set_at((0, 0), _SLATE_TOP)
    shades.set_at((0, 1), _SLATE_BOTTOM)
    face = pygame.transform.smoothscale(shades, inner.size)
    image.blit(materials.round_corners(face, radius // 2), inner)
    paint.box(image, inner, (0, 0, 0, 90), radius // 2, board.px(0.01))
    pen = board.px(0.026)
    for line in range(1, SIZE):
        for centre, size in (
            ((MARGIN + line, UNITS / 2), (pen, board.px(SIZE - 0.08))),
            ((UNITS / 2, MARGIN + line), (board.px(SIZE - 0.08), pen)),
        ):
            paint.box(image, Rect((0, 0), size).move_to(center=board.pixel(centre)), _GRID, pen)
    _coordinates(image, board)
    return image


def _coordinates(image: Surface, board: Frame) -> None:
    edge, size, ink = MARGIN * 0.74, board.px(0.078), (150, 162, 168)
    for square in range(0, SQUARES, SIZE + 1):
        (x, y), name = middle(square), SQUARE_NAMES[square]
        materials.label(image, name[0], board.pixel((x, UNITS - edge)), size, ink)
        materials.label(image, name[1], board.pixel((edge, y)), size, ink)


@paint.sprite
def mark(side: Side, size: int) -> Surface:
    return partial_mark(side, size, 1.0)


def partial_mark(side: Side, size: int, share: float) -> Surface:
    """A cross or a nought, drawn `share` of the way."""
    strokes, body = _STROKES[side], ""
    for index, stroke in enumerate(strokes):
        drawn = stroke[: max(round(len(stroke) * (share * len(strokes) - index)), 0)]
        if len(drawn) > 1:
            points = " ".join(f"{x:.2f},{y:.2f}" for x, y in drawn)
            body += f'<polyline points="{points}"/>'
    pen = f'{paint.svg_colour(INKS[side], "stroke")} stroke-width="{_PEN}"'
    style = f'fill="none" {pen} stroke-linecap="round" stroke-linejoin="round"'
    return paint.svg((size, size), f"<g {style}>{body}</g>", (-50, -50, 100, 100))


def strike(surface: Surface, board: Frame, line: tuple[int, ...], share: float) -> None:
    """The stroke through a winning line, drawn `share` of the way."""
    if share == 0:
        return
    first, last = middle(line[0]), middle(line[-1])
    along, radius = (last - first).normalize(), board.unit * 0.018
    overrun = along * 0.39 / max(abs(along.x), abs(along.y))
    start = board.pixel(first - overrun)
    end = start.lerp(board.pixel(last + overrun), share)
    ends = ((start, range(90, 271, 30)), (end, range(-90, 91, 30)))
    outline = [tip + along.rotate(angle) * radius for tip, angles in ends for angle in angles]
    # Drawn directly: as a sprite, a diagonal would be as large as the board.
    pygame.draw.aalines(surface, CHALK, True, outline)
    pygame.draw.polygon(surface, CHALK, [(round(x), round(y)) for x, y in outline])
