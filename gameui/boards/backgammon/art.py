"""The look of backgammon: a walnut case, green felt, checkers, dice and the cube."""

from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from engine.games.backgammon.rules import OFF
from engine.games.game import Side
from gameui import paint
from gameui.boards import materials
from gameui.boards.backgammon import geometry
from gameui.boards.frame import Frame
from gameui.theme import BLACK, WHITE, Colour, mix

SIDE_COLOURS: tuple[Colour, Colour] = ((244, 238, 224), (48, 46, 50))
LETTERING: Colour = (236, 214, 178)
BEST: Colour = (84, 164, 255, 225)
DIE = 0.92
CUBE = 0.88
_FELT: Colour = (40, 96, 80)
_WELL: Colour = (44, 26, 15)
_POINT_COLOURS: tuple[Colour, Colour] = ((210, 182, 132), (172, 76, 54))
_WOOD = ((62, 36, 20), (140, 92, 54))
_PIPS = {
    1: ((0, 0),),
    2: ((1, -1), (-1, 1)),
    3: ((1, -1), (0, 0), (-1, 1)),
    4: ((-1, -1), (1, -1), (-1, 1), (1, 1)),
    5: ((-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)),
    6: ((-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (1, 1)),
}


@paint.sprite
def table(size: tuple[int, int], flipped: bool, mirrored: bool, radius: int) -> Surface:
    image = materials.wood(size, *_WOOD, radius)
    board = geometry.frame(image.get_rect(), flipped, mirrored)
    fields = [board.area(geometry.half(right), geometry.FIELD) for right in (False, True)]
    trays = [board.area(*geometry.zone(side, OFF)) for side in Side]
    for field in fields:
        image.fill(_FELT, field)
    for tray in trays:
        image.fill(_WELL, tray)
    for number in geometry.POINTS:
        point(image, board, Side.FIRST, number, _POINT_COLOURS[number % 2])
    for well in fields + trays:
        _sink(image, well, board)
    seam = board.area(geometry.MIDDLE, (0, geometry.UNITS[1])).inflate(board.px(0.03), 0)
    paint.box(image, seam, (20, 8, 0, 70))
    return image


def _sink(image: Surface, well: Rect, board: Frame) -> None:
    """The shadow of the walls round a sunken part."""
    for depth in (0.02, 0.05, 0.09, 0.14):
        paint.box(image, well, (0, 0, 0, 26), 0, board.px(depth))
    edge = board.px(0.02)
    paint.box(image, well.inflate(2 * edge, 2 * edge), (255, 220, 170, 44), 0, edge)


def point(surface: Surface, board: Frame, side: Side, number: int, colour: Colour) -> None:
    area = board.area(*geometry.zone(side, number))
    size = (board.px(0.98), area.height)
    surface.blit(_triangle(size, area.centery < board.rect.centery, colour), area)


@paint.sprite
def _triangle(size: tuple[int, int], hangs: bool, colour: Colour) -> Surface:
    corners = "0,0 100,0 50,100" if hangs else "0,100 100,100 50,0"
    body = f'<polygon points="{corners}" {paint.svg_colour(colour)}/>'
    return paint.svg(size, body, (0, 0, 100, 100))


def _shades(name: str, colour: Colour, light: float, dark: float) -> str:
    """A gradient from the upper left to the lower right."""
    first, last = (paint.hex_colour(mix(colour, *end)) for end in ((WHITE, light), (BLACK, dark)))
    line = 'gradientUnits="userSpaceOnUse" x1="-30" y1="-45" x2="30" y2="45"'
    stops = f'<stop offset="0" stop-color="{first}"/><stop offset="1" stop-color="{last}"/>'
    return f'<linearGradient id="{name}" {line}>{stops}</linearGradient>'


def _finish(side: Side) -> str:
    """The gradient `face` of all that a side plays with."""
    light, dark = (0.8, 0.13) if side is Side.FIRST else (0.17, 0.45)
    return _shades("face", SIDE_COLOURS[side], light, dark)


def _outline(side: Side) -> str:
    return f'stroke="{"#8a7c62" if side is Side.FIRST else "#0a0a0c"}" stroke-width="2.2"'


def checker(surface: Surface, board: Frame, side: Side, at: Point, lifted: float = 0) -> None:
    growth = 1 + 0.14 * round(lifted * 4) / 4
    paint.place(surface, _checker(side, board.px(geometry.CHECKER * 1.24 * growth)), at)


@paint.sprite
def _checker(side: Side, size: int) -> Surface:
    shade, shine = (0.2, 0.9) if side is Side.FIRST else (0.6, 0.24)
    body = f"""{_finish(side)}
        <radialGradient id="shade" gradientUnits="userSpaceOnUse" cx="2" cy="4" r="57">
          <stop offset="0.8" stop-opacity="0.5"/><stop offset="1" stop-opacity="0"/>
        </radialGradient>
        <circle cx="2" cy="4" r="57" fill="url(#shade)"/>
        <circle r="48.8" fill="url(#face)" {_outline(side)}/>
        <g fill="none" stroke-width="2.4">
          <circle r="46" stroke="#fff" stroke-opacity="{shine * 0.8}"/>
          <circle cx="0.9" cy="1.5" r="33" stroke="#fff" stroke-opacity="{shine}"/>
          <circle cy="-0.4" r="33" stroke="#1c1204" stroke-opacity="{shade}"/></g>"""
    return paint.svg((size, size), body, (-62, -62, 124, 124))


def slab(surface: Surface, board: Frame, side: Side, place: Vector2) -> None:
    area, colour = board.area(place, geometry.SLAB), mix(SIDE_COLOURS[side], WHITE, 0.08)
    paint.box(surface, area, colour, board.px(0.08))
    edge = (0, 0, 0, 90) if side is Side.FIRST else (255, 255, 255, 56)
    paint.box(surface, area, edge, board.px(0.08), board.px(0.02))


def die(board: Frame, side: Side, face: int, angle: float = 0) -> Surface:
    return _die(side, face, board.px(DIE * 1.5), round(angle / 6) * 6 % 180)


@paint.sprite
def _die(side: Side, face: int, size: int, angle: int) -> Surface:
    pips = "".join(f'<circle cx="{25 * x}" cy="{25 * y}" r="9.5"/>' for x, y in _PIPS[face])
    square = 'x="-49" y="-49" width="98" height="98" rx="20"'
    body = f"""{_finish(side)}
        <g transform="translate(2 6) rotate({angle})"><rect {square} fill-opacity="0.35"/></g>
        <g transform="rotate({angle})"><rect {square} fill="url(#face)" {_outline(side)}/>
          <rect x="-46" y="-46" width="92" height="92" rx="17" fill="none" stroke="#fff"
            stroke-opacity="0.22" stroke-width="2.5"/>
          <g {paint.svg_colour(SIDE_COLOURS[side.other])}>{pips}</g></g>"""
    return paint.svg((size, size), body, (-75, -75, 150, 150))


def cube(surface: Surface, board: Frame, place: Vector2, value: int) -> None:
    """A cube that nobody has turned shows 64, as on a real table."""
    area = Rect(0, 0, board.px(CUBE), board.px(CUBE)).move_to(center=board.pixel(place))
    radius, text = board.px(0.15), str(value if value > 1 else 64)
    paint.box(surface, area.move(board.px(0.02), board.px(0.06)), (0, 0, 0, 100), radius)
    paint.box(surface, area, (250, 244, 228), radius)
    paint.box(surface, area, (150, 130, 96), radius, board.px(0.025))
    ink = (150, 44, 28) if value > 1 else (120, 108, 92)
    materials.label(surface, text, area.center, board.px(min(0.54, 1.4 / len(text))), ink)
