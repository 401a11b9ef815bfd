"""Between a board's own units and the pixels of the surface."""

import math
from dataclasses import dataclass

from pygame import Rect, Vector2
from pygame.typing import Point


@dataclass(frozen=True, slots=True)
class Frame:
    """A board of `units` (width, height) shown in `rect`, with either axis reversed or not."""

    rect: Rect
    units: tuple[float, float]
    reverse_x: bool = False
    reverse_y: bool = False

    @property
    def unit(self) -> float:
        """Pixels to a unit."""
        return self.rect.width / self.units[0]

    def px(self, length: float) -> int:
        return max(round(length * self.unit), 1)

    def pixel(self, place: Point) -> Vector2:
        x, y = self._turned(place[0] / self.units[0], place[1] / self.units[1])
        return Vector2(self.rect.x + x * self.rect.width, self.rect.y + y * self.rect.height)

    def place(self, pixel: Point) -> Vector2:
        x, y = self._turned(
            (pixel[0] - self.rect.x) / self.rect.width, (pixel[1] - self.rect.y) / self.rect.height
        )
        return Vector2(x * self.units[0], y * self.units[1])

    def area(self, centre: Point, size: Point) -> Rect:
        """Areas that touch in units touch in pixels, with no gap or overlap."""
        half = Vector2(size) / 2
        one, other = self.pixel(centre - half), self.pixel(centre + half)
        left, right = sorted((_whole(one.x), _whole(other.x)))
        top, bottom = sorted((_whole(one.y), _whole(other.y)))
        return Rect(left, top, right - left, bottom - top)

    def _turned(self, x: float, y: float) -> tuple[float, float]:
        return 1 - x if self.reverse_x else x, 1 - y if self.reverse_y else y


def _whole(pixel: float) -> int:
    """Halves always go up, so that a board is cut the same way wherever it stands."""
    return math.floor(round(pixel, 6) + 0.5)
