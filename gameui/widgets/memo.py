"""Keeps a panel's pixels and controls, so that a moving board does not pay for its text."""

from collections.abc import Callable

from pygame import Rect, Surface

from gameui.widgets.ui import Control, Ui


class Memo:
    def __init__(self) -> None:
        self._look: object = None
        self._image = Surface((0, 0))
        self._controls: dict[str, Control] = {}

    def draw(self, ui: Ui, rect: Rect, state: object, draw: Callable[[], None]) -> None:
        """`draw` fills `rect`. It is called if `state` has changed, or the pointer is there."""
        in_use = ui.hovered in self._controls or ui.pressed in self._controls
        look = (state, tuple(rect), ui.theme)
        if look == self._look and not in_use:
            ui.surface.blit(self._image, rect)
            ui.controls.update(self._controls)
            return
        others, ui.controls = ui.controls, {}
        draw()
        self._controls, ui.controls = ui.controls, others | ui.controls
        self._look = None if in_use or ui.hovered in self._controls else look
        if self._image.size != rect.size:
            self._image = Surface(rect.size, 0, ui.surface)
        self._image.blit(ui.surface, (0, 0), rect)
