"""Laying out by cutting strips off a rectangle, which is left with the rest."""

from itertools import pairwise

from pygame import Rect


def cut_top(room: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(room.left, room.top, room.width, height)
    room.update(room.left, room.top + height + gap, room.width, max(room.height - height - gap, 0))
    return strip


def cut_bottom(room: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(room.left, room.bottom - height, room.width, height)
    room.height = max(room.height - height - gap, 0)
    return strip


def cut_left(room: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(room.left, room.top, width, room.height)
    room.update(room.left + width + gap, room.top, max(room.width - width - gap, 0), room.height)
    return strip


def cut_right(room: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(room.right - width, room.top, width, room.height)
    room.width = max(room.width - width - gap, 0)
    return strip


def columns(room: Rect, count: int, gap: int = 0) -> list[Rect]:
    """Equal parts side by side, which fill `room` to the pixel."""
    edges = [room.left + (room.width + gap) * index // count for index in range(count + 1)]
    return [
        Rect(left, room.top, following - left - gap, room.height)
        for left, following in pairwise(edges)
    ]


def inset(rect: Rect, across: int, down: int | None = None) -> Rect:
    return rect.inflate(-2 * across, -2 * (across if down is None else down))


def centred(room: Rect, width: int, height: int) -> Rect:
    """A rectangle in the middle of `room`, and no larger."""
    rect = Rect(0, 0, min(width, room.width), min(height, room.height))
    rect.center = room.center
    return rect
