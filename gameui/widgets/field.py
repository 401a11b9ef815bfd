"""A line of text to edit."""

from bisect import bisect
from functools import partial

import pygame
from pygame import Rect
from pygame.event import Event

from gameui.keys import is_command
from gameui.widgets.layout import inset
from gameui.widgets.ui import Control, Ui

MOST_CHARACTERS = 500
PASSED_ON = (
    pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE,
    pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN,
)  # fmt: skip


class TextField:
    def __init__(
        self, key: str, placeholder: str, text: str = "", most: int = MOST_CHARACTERS
    ) -> None:
        self.key = key
        self.text = text[:most]
        self._most = most
        self._placeholder = placeholder
        self._caret = len(self.text)
        self._all_selected = False
        self._shift = 0

    def draw(self, ui: Ui, rect: Rect) -> None:
        inner = inset(rect, ui.px(10), ui.px(6))
        place = partial(self._place_caret, ui, inner)
        hovered = ui.add(Control(self.key, rect, drag=place, typed=self._typed, keeps_focus=True))
        ui.box(rect, ui.palette.background)
        ui.box(rect, ui.palette.faint if hovered else ui.palette.border, outline=1)
        if not self.text:
            ui.text(self._placeholder, inner.midleft, colour=ui.palette.faint, width=inner.width)
        if ui.focused == self.key:
            self._draw_editing(ui, inner)
        else:
            self._shift, self._all_selected = 0, False
            ui.text(self.text, inner.midleft, width=inner.width)

    def _draw_editing(self, ui: Ui, inner: Rect) -> None:
        caret = ui.width_of(self.text[: self._caret])
        self._shift = max(min(self._shift, caret), caret - inner.width + ui.px(2))
        left = inner.left - self._shift
        ui.surface.set_clip(inner.inflate(0, ui.px(12)))
        if self._all_selected:
            ui.box(
                Rect(left, inner.top, ui.width_of(self.text), inner.height), ui.palette.accent, 2
            )
        ui.text(self.text, (left, inner.centery))
        ui.box(Rect(left + caret, inner.top, ui.px(1.5), inner.height), ui.palette.text, 0)
        ui.surface.set_clip(None)

    def _place_caret(self, ui: Ui, inner: Rect, at: tuple[int, int]) -> None:
        offset = at[0] - inner.left + self._shift

        def middle(letter: int) -> int:
            return (ui.width_of(self.text[:letter]) + ui.width_of(self.text[: letter + 1])) // 2

        self._move(bisect(range(len(self.text)), offset, key=middle))

    def _typed(self, event: Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._replace(self._caret, self._caret, event.text)
            return True
        if is_command(event):
            return self._command(event.key)
        self._edit(event.key)
        return event.key not in PASSED_ON

    def _edit(self, key: int) -> None:
        match key:
            case pygame.K_BACKSPACE:
                self._replace(max(self._caret - 1, 0), self._caret, "")
            case pygame.K_DELETE:
                self._replace(self._caret, self._caret + 1, "")
            case pygame.K_LEFT:
                self._move(max(self._caret - 1, 0))
            case pygame.K_RIGHT:
                self._move(min(self._caret + 1, len(self.text)))
            case pygame.K_HOME:
                self._move(0)
            case pygame.K_END:
                self._move(len(self.text))

    def _command(self, key: int) -> bool:
        match key:
            case pygame.K_a:
                self._all_selected = True
            case pygame.K_c:
                pygame.scrap.put_text(self.text)
            case pygame.K_v:
                self._replace(self._caret, self._caret, " ".join(pygame.scrap.get_text().split()))
            case _:
                return False
        return True

    def _move(self, caret: int) -> None:
        self._caret, self._all_selected = caret, False

    def _replace(self, start: int, end: int, added: str) -> None:
        before, after = ("", "") if self._all_selected else (self.text[:start], self.text[end:])
        added = added[: max(self._most - len(before) - len(after), 0)]
        added = "".join(filter(str.isprintable, added))
        self.text = before + added + after
        self._move(len(before) + len(added))
