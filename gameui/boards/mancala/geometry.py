"""Where the holes and their stones are, in units of one pit's spacing, with South below."""

import random
from functools import cache

from pygame import Vector2

from engine.games.game import Side
from engine.games.mancala.position import HOLES
from engine.games.mancala.rules import PITS, STORE

UNITS = (8.7, 4.8)
MIDDLE = Vector2(UNITS) / 2
PIT_SIZE = (0.9, 1.3)
STORE_SIZE = (1.0, 3.9)
STONE_RADIUS = 0.128

_ROW_OFFSET = 1.3
_STORE_OFFSET = 3.6
_COUNT_OFFSET = 0.41
_STORE_COUNT_OFFSET = 1.5
_NAME_OFFSET = 2.17
_PIT_HEAP = Vector2(0.27, 0.47)
_STORE_HEAP = Vector2(0.33, 1.36)
_STORE_HEAP_SHIFT = -0.33
_TRIES_PER_AREA = 1100


def side_of(hole: int) -> Side:
    return Side(hole // (HOLES // 2))


def pit_of(hole: int) -> int:
    return hole % (HOLES // 2)


def is_store(hole: int) -> bool:
    return pit_of(hole) == STORE


def size(hole: int) -> tuple[float, float]:
    return STORE_SIZE if is_store(hole) else PIT_SIZE


def centre(hole: int) -> Vector2:
    return _in_line_with(hole, 0 if is_store(hole) else _ROW_OFFSET)


def count_place(hole: int) -> Vector2:
    return _in_line_with(hole, _STORE_COUNT_OFFSET if is_store(hole) else _COUNT_OFFSET)


def name_place(hole: int) -> Vector2:
    return _in_line_with(hole, _NAME_OFFSET)


def pit_at(place: Vector2) -> int | None:
    """The pit at a place. Its count and its number belong to it."""
    for hole in range(HOLES):
        across, down = place - centre(hole)
        if not is_store(hole) and abs(across) < 0.5 and abs(down) < _ROW_OFFSET - _COUNT_OFFSET / 2:
            return hole
    return None


def _in_line_with(hole: int, towards_owner: float) -> Vector2:
    across = _STORE_OFFSET if is_store(hole) else pit_of(hole) - (PITS - 1) / 2
    offset = Vector2(across, towards_owner)
    return MIDDLE + (offset if side_of(hole) is Side.FIRST else -offset)


def stone_place(hole: int, index: int) -> Vector2:
    """Stones fill a hole from its middle, then pile up. Those already there never shift."""
    level = 0
    while index >= len(layer := _layer(hole, level)):
        index -= len(layer)
        level += 1
    return _in_line_with(hole, _STORE_HEAP_SHIFT if is_store(hole) else _ROW_OFFSET) + layer[index]


@cache
def _layer(hole: int, level: int) -> tuple[Vector2, ...]:
    """Scattered places that do not overlap, the most central first."""
    scatter = random.Random(level * HOLES + hole)
    reach = _STORE_HEAP if is_store(hole) else _PIT_HEAP
    tries = [
        Vector2(scatter.uniform(-1, 1) * reach.x, scatter.uniform(-1, 1) * reach.y)
        for _ in range(round(_TRIES_PER_AREA * reach.x * reach.y))
    ]
    seed = Vector2(STONE_RADIUS * 0.9, 0).rotate(scatter.uniform(0, 360))
    places = [seed]
    for place in sorted(tries, key=Vector2.length):
        past_straight = max(abs(place.y) - (reach.y - reach.x), 0)
        inside = Vector2(place.x, past_straight).length() <= reach.x
        if inside and min(map(place.distance_to, places)) > 1.9 * STONE_RADIUS:
            places.append(place)
    return tuple(places)
