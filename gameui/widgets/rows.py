"""A scrolling list. Only the rows in view are drawn, so its length costs nothing."""

from collections.abc import Iterator

import pygame
from pygame import Rect

from gameui.widgets.ui import Control, Ui

ROWS_PER_NOTCH = 3
BAR_WIDTH = 4
BAR_REACH = 12
SHORTEST_THUMB = 24


class Rows:
    """Remembers how far a list is scrolled."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._first = 0.0
        self._followed: tuple[int | None, int] | None = None

    def visible(
        self, ui: Ui, rect: Rect, count: int, height: int, follow: int | None = None
    ) -> Iterator[tuple[int, Rect]]:
        """Yield each row to draw, with its place. Row `follow` comes into view when it changes."""
        fitting = max(rect.height // height, 1)
        if follow is not None and (follow, fitting) != self._followed:
            self._first = pygame.math.clamp(self._first, follow - fitting + 1, follow)
        self._followed = (follow, fitting)
        self._first = pygame.math.clamp(self._first, 0, max(count - fitting, 0))
        first = int(self._first)
        ui.add(Control(self._key, rect, scroll=self._scroll, focusable=False))
        for index in range(first, min(first + fitting, count)):
            yield index, Rect(rect.left, rect.top + (index - first) * height, rect.width, height)
        if count > fitting:
            self._draw_bar(ui, rect, count - fitting, fitting / count)

    def _scroll(self, notches: float) -> None:
        self._first -= notches * ROWS_PER_NOTCH

    def _draw_bar(self, ui: Ui, rect: Rect, hidden: int, share: float) -> None:
        """The bar stands just outside the list, in its panel's padding."""
        length = max(round(rect.height * share), ui.px(SHORTEST_THUMB))
        travel = max(rect.height - length, 1)

        def drag(at: tuple[int, int]) -> None:
            self._first = round((at[1] - rect.top - length / 2) / travel * hidden)

        reach = Rect(rect.right, rect.top, ui.px(BAR_REACH), rect.height)
        hovered = ui.add(Control(f"{self._key} bar", reach, drag=drag, focusable=False))
        top = rect.top + travel * int(self._first) // hidden
        thumb = Rect(rect.right + ui.px(3), top, ui.px(BAR_WIDTH), length)
        ui.box(thumb, ui.palette.muted if hovered else ui.palette.control_hover)
