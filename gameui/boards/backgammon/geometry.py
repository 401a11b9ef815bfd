"""Where things are, in units of a point's width, with White's home at the bottom right.

A place is numbered as its side counts: 25 is the bar, 24 to 1 the points, and 0 the tray.
"""

from pygame import Rect, Vector2

from engine.games.backgammon.rules import BAR, HOME, OFF
from engine.games.game import Side
from gameui.boards.frame import Frame

RIM = 0.56
SIDE_RIM = 0.42
BAR_WIDTH = 1.12
FIELD = (HOME, 11.8)
TRAY = (1.04, 3.9)
TRAY_RIM = 0.3
UNITS = (SIDE_RIM + 2 * HOME + BAR_WIDTH + TRAY[0] + 2 * TRAY_RIM, FIELD[1] + 2 * RIM)

MIDDLE = Vector2(SIDE_RIM + HOME + BAR_WIDTH / 2, UNITS[1] / 2)
TRAY_X = UNITS[0] - TRAY_RIM - TRAY[0] / 2
POINT_LENGTH = 4.75
CHECKER = 0.94
SLAB = (0.92, 0.25)
"""A checker that stands on its edge in the tray."""

POINTS = range(1, BAR)
_TALLEST_STACK = 5
_TALLEST_ON_BAR = 3
_BAR_GAP = 0.75
_OWNED_CUBE = 1.4


def frame(rect: Rect, flipped: bool, mirrored: bool) -> Frame:
    return Frame(rect, UNITS, mirrored, flipped)


def towards(side: Side) -> int:
    """The sign of y on the way to a side's own edge."""
    return side.sign


def half(right: bool) -> Vector2:
    """The middle of one half of the table."""
    return MIDDLE + Vector2((HOME + BAR_WIDTH) / 2 * (1 if right else -1), 0)


def base(side: Side, place: int) -> tuple[Vector2, int]:
    """Where a stack starts, and the sign of y in which it grows."""
    edge = towards(side)
    if place == BAR:
        return MIDDLE - Vector2(0, edge * _BAR_GAP), -edge
    if place == OFF:
        return Vector2(TRAY_X, MIDDLE.y + edge * FIELD[1] / 2), -edge
    if place > 2 * HOME:
        place, edge = BAR - place, -edge
    across = HOME - place + 0.5
    across += BAR_WIDTH / 2 * (1 if across > 0 else -1)
    return MIDDLE + Vector2(across, edge * FIELD[1] / 2), -edge


def tallest(place: int) -> int:
    """The most checkers that are drawn in a stack on the table. A number tells of any more."""
    return _TALLEST_ON_BAR if place == BAR else _TALLEST_STACK


def slot(side: Side, place: int, index: int) -> Vector2:
    """The centre of a stack's checker, counted from 0."""
    start, grows = base(side, place)
    if place == OFF:
        return start + Vector2(0, grows * (0.07 + (index + 0.5) * SLAB[1]))
    return start + Vector2(0, grows * (0.02 + (min(index, tallest(place) - 1) + 0.5) * CHECKER))


def zone(side: Side, place: int) -> tuple[Vector2, tuple[float, float]]:
    """The centre and size of the part of the table that belongs to a place."""
    start, grows = base(side, place)
    size = {OFF: TRAY, BAR: (BAR_WIDTH, _TALLEST_ON_BAR * CHECKER)}.get(place, (1, POINT_LENGTH))
    return start + Vector2(0, grows * size[1] / 2), size


def place_at(side: Side, at: Vector2) -> int | None:
    """The place that a pointer means. The whole bar counts, and anywhere past the home board."""
    if not (0 <= at.x <= UNITS[0] and 0 <= at.y <= UNITS[1]):
        return None
    if abs(at.x - MIDDLE.x) < BAR_WIDTH / 2:
        return BAR
    if at.x > TRAY_X - TRAY[0] / 2 - TRAY_RIM / 2:
        return OFF
    return min(POINTS, key=lambda point: at.distance_squared_to(base(side, point)[0]))


def number_place(side: Side, place: int) -> Vector2:
    start, grows = base(side, place)
    return start - Vector2(0, grows * RIM / 2)


def cube_place(owner: Side | None) -> Vector2:
    return Vector2(TRAY_X, MIDDLE.y + (0 if owner is None else towards(owner) * _OWNED_CUBE))
