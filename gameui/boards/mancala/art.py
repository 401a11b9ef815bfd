"""The look of mancala: a carved plank and glass stones."""

from pygame import Rect, Surface
from pygame.typing import Point

from engine.games.mancala.game import GAME
from engine.games.mancala.position import HOLES
from gameui import paint
from gameui.boards import materials
from gameui.boards.frame import Frame
from gameui.boards.mancala import geometry
from gameui.theme import BLACK, WHITE, Colour, mix

CREAM: Colour = (255, 244, 222)
BURNT: Colour = (74, 40, 14)
CAPTURE: Colour = (255, 120, 40)
SIDE_COLOURS: tuple[Colour, Colour] = ((240, 222, 186), (112, 66, 34))
_WOOD = ((158, 100, 48), (232, 180, 116))
_GLASS: tuple[Colour, ...] = (
    (40, 130, 235),
    (255, 176, 40),
    (30, 180, 150),
    (232, 72, 84),
    (216, 228, 236),
    (156, 108, 232),
    (132, 200, 64),
)
_LIFTED_GROWTH = 0.3
_BADGE_RADIUS = 0.15
_SMALLEST_COUNT = 12


def frame(rect: Rect, flipped: bool) -> Frame:
    return Frame(rect, geometry.UNITS, flipped, flipped)


def area(board: Frame, hole: int) -> Rect:
    width, height = geometry.size(hole)
    rect = Rect(0, 0, board.px(width), board.px(height))
    x, y = board.pixel(geometry.centre(hole)) - board.rect.topleft
    return rect.move_to(center=(round(x), round(y))).move(board.rect.topleft)


@paint.sprite
def plank(size: tuple[int, int], flipped: bool, radius: int) -> Surface:
    image = materials.wood(size, *_WOOD, radius)
    board = frame(image.get_rect(), flipped)
    for hole in range(HOLES):
        rect = area(board, hole)
        image.blit(_hollow(rect.size), rect)
        name = str(geometry.pit_of(hole) + 1)
        if geometry.is_store(hole):
            name = GAME.side_names[geometry.side_of(hole)]
        _engrave(image, name, board.pixel(geometry.name_place(hole)), board.px(0.19))
    return image


def _engrave(image: Surface, words: str, at: Point, size: int) -> None:
    materials.label(image, words, (at[0], at[1] + max(size // 16, 1)), size, (240, 200, 144))
    materials.label(image, words, at, size, (96, 54, 20))


@paint.sprite
def _hollow(size: tuple[int, int]) -> Surface:
    """Shading that lets the grain show through: walls that darken, and a lit lower lip."""
    height = 100 * size[1] / size[0]

    def capsule(inset: float, paint_with: str) -> str:
        place = f'x="{inset}" y="{inset}" width="{100 - 2 * inset}" height="{height - 2 * inset}"'
        return f'<rect {place} rx="{50 - inset}" {paint_with}/>'

    def gradient(name: str, *stops: tuple[float, str, float]) -> str:
        line = f'gradientUnits="userSpaceOnUse" x1="30" y1="0" x2="55" y2="{height}"'
        body = "".join(
            f'<stop offset="{at}" stop-color="{colour}" stop-opacity="{opacity}"/>'
            for at, colour, opacity in stops
        )
        return f'<linearGradient id="{name}" {line}>{body}</linearGradient>'

    body = gradient("floor", (0, "#2a1000", 0.7), (0.45, "#3c1a02", 0.54), (1, "#4a2204", 0.42))
    body += gradient("wall", (0, "#140600", 0.1), (0.6, "#140600", 0.05), (1, "#140600", 0.015))
    body += gradient("lip", (0, "#3c1a02", 0.5), (0.5, "#b07838", 0.3), (1, "#ffeccc", 0.75))
    body += capsule(2, 'fill="url(#floor)"')
    for depth in (2, 4, 6, 9, 12, 15, 19):
        body += capsule(2 + depth / 2, f'fill="none" stroke="url(#wall)" stroke-width="{depth}"')
    body += capsule(1.4, 'fill="none" stroke="url(#lip)" stroke-width="2.2"')
    return paint.svg(size, body, (0, 0, 100, height))


def stone(surface: Surface, board: Frame, number: int, place: Point, height: float) -> None:
    """A lifted stone looks larger, and rises from its shadow."""
    at = board.pixel(place)
    size = board.px(geometry.STONE_RADIUS * 2.6 * (1 + _LIFTED_GROWTH * round(height * 4) / 4))
    at.y -= height * board.unit * 0.12
    paint.place(surface, _stone(_GLASS[number * 3 % len(_GLASS)], size), at)


@paint.sprite
def _stone(colour: Colour, size: int) -> Surface:
    """Light enters at the upper left and gathers at the lower right, as it does in glass."""
    glow, body, rim = map(
        paint.hex_colour, (mix(colour, WHITE, 0.55), colour, mix(colour, BLACK, 0.5))
    )
    drawing = f"""
        <radialGradient id="shade" gradientUnits="userSpaceOnUse" cx="6" cy="11" r="54">
          <stop offset="0.7" stop-color="#100400" stop-opacity="0.55"/>
          <stop offset="1" stop-color="#100400" stop-opacity="0"/></radialGradient>
        <radialGradient id="glass" gradientUnits="userSpaceOnUse" cx="13" cy="18" r="72">
          <stop offset="0" stop-color="{glow}"/><stop offset="0.48" stop-color="{body}"/>
          <stop offset="1" stop-color="{rim}"/></radialGradient>
        <circle cx="6" cy="11" r="54" fill="url(#shade)"/>
        <circle r="49" fill="url(#glass)" stroke="{rim}" stroke-opacity="0.6" stroke-width="3"/>
        <g fill="#fff" transform="rotate(-35)">
          <ellipse cy="-22" rx="29" ry="19" fill-opacity="0.2"/>
          <ellipse cy="-28" rx="14" ry="8" fill-opacity="0.85"/></g>"""
    return paint.svg((size, size), drawing, (-65, -65, 130, 130))


def rim(surface: Surface, board: Frame, hole: int, colour: Colour, width: float) -> None:
    rect = area(board, hole).inflate((2 * board.px(width / 2),) * 2)
    paint.box(surface, rect, colour, rect.width // 2, board.px(width))


def origin(surface: Surface, board: Frame, hole: int) -> None:
    """A glow in the pit that was sown last."""
    rect = area(board, hole).inflate((-2 * board.px(0.025),) * 2)
    paint.box(surface, rect, (255, 176, 96, 62), rect.width // 2)


def shoulder(rect: Rect, side: int) -> Point:
    """A point on a hole's rim, to the left (-1) or right (1) of its top."""
    return rect.centerx + side * rect.width * 0.35, rect.top + rect.width * 0.15


def best(surface: Surface, board: Frame, hole: int) -> None:
    materials.best_badge(surface, shoulder(area(board, hole), 1), board.unit * _BADGE_RADIUS)


def landing(surface: Surface, board: Frame, hole: int) -> None:
    at, radius = shoulder(area(board, hole), -1), board.unit * _BADGE_RADIUS
    paint.disc(surface, at, radius, materials.LIT)
    paint.icon(surface, "arrow-down-to-dot", at, round(radius * 1.4), BURNT)


def count(surface: Surface, board: Frame, hole: int, stones: int, lit: bool) -> None:
    """In a small picture the counts stay legible, since its stones are too small to count."""
    at = board.pixel(geometry.count_place(hole))
    least = min(_SMALLEST_COUNT, board.px(0.7))
    if geometry.is_store(hole):
        materials.label(surface, str(stones), at, max(board.px(0.42), least), CREAM)
    elif board.px(0.23) < _SMALLEST_COUNT:
        materials.label(surface, str(stones), at, least, BURNT)
    else:
        plate = Rect(0, 0, board.px(0.48), board.px(0.31)).move_to(center=at)
        paint.box(surface, plate, CREAM if lit else (*BURNT[:3], 200 if stones else 130), plate.h)
        materials.label(surface, str(stones), plate.center, board.px(0.23), BURNT if lit else CREAM)
