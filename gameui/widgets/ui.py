"""One frame's canvas and controls, and the routing of the pointer and keyboard to them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Rect, Surface
from pygame.event import Event
from pygame.font import Font
from pygame.typing import Point

from gameui import paint
from gameui.theme import Colour, Palette, Theme, Type

Action = Callable[[], object]

RADIUS = 7
NOWHERE = (-1, -1)
PRESS_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)


@dataclass(frozen=True, slots=True)
class Control:
    """A part of the window that takes input. Its `key` is the same from frame to frame.

    `drag` gets the pointer from the press until the release. `typed` gets keys and text while
    the control has the focus, and returns whether it used them.
    """

    key: str
    rect: Rect
    click: Action | None = None
    drag: Callable[[tuple[int, int]], object] | None = None
    typed: Callable[[Event], bool] | None = None
    scroll: Callable[[float], object] | None = None
    tip: str = ""
    focusable: bool = True
    keeps_focus: bool = False
    """Whether a click gives it the focus. Otherwise only Tab does, so that keys stay shortcuts."""


class Ui:
    """Input goes to the controls of the last frame, so draw again whenever `stale` is set."""

    def __init__(self) -> None:
        self.surface = Surface((0, 0))
        self.theme = Theme()
        self.controls: dict[str, Control] = {}
        self.hovered: str | None = None
        self.pressed: str | None = None
        self.focused: str | None = None
        self.stale = True
        self._pointer = NOWHERE
        self._fonts: dict[Type, Font] = {}

    @property
    def palette(self) -> Palette:
        return self.theme.palette

    def px(self, length: float) -> int:
        return self.theme.px(length)

    def begin(self, surface: Surface, theme: Theme) -> None:
        self.surface, self.theme = surface, theme
        self._fonts = {style: theme.font(style) for style in Type}
        self.controls = {}
        self.stale = False

    def add(self, control: Control) -> bool:
        """Let a control take input until the next frame. Returns whether it is pointed at."""
        self.controls[control.key] = control
        return self.hovered == control.key

    def cover(self) -> None:
        """Dim all that is drawn so far, and take its input away."""
        paint.box(self.surface, self.surface.get_rect(), self.palette.scrim)
        self.controls = {}

    def end(self) -> None:
        if self.focused not in self.controls:
            self.focused = None
        if self.focused is not None:
            ring = self.controls[self.focused].rect.inflate(self.px(6), self.px(6))
            paint.box(self.surface, ring, self.palette.good, self.px(RADIUS + 3), self.px(2))
        self._point(self._pointer)
        tipped = self.controls.get(self.hovered or self.focused or "")
        if tipped is not None and tipped.tip:
            self._draw_tip(tipped)

    def reset(self) -> None:
        """Forget the controls of a screen or dialog that has gone."""
        self.controls = {}
        self.hovered = self.pressed = self.focused = None
        self.stale = True

    def text(
        self,
        words: str,
        at: Point,
        style: Type = Type.BODY,
        colour: Colour | None = None,
        anchor: paint.Anchor = "midleft",
        width: int | None = None,
    ) -> Rect:
        font = self._fonts[style]
        return paint.text(self.surface, words, font, colour or self.palette.text, at, anchor, width)

    def paragraph(
        self, words: str, rect: Rect, style: Type = Type.BODY, colour: Colour | None = None
    ) -> None:
        """Wrapped text from the top of `rect`, ending in an ellipsis if it is too long."""
        font = self._fonts[style]
        rows = list(paint.wrapped(words, font, rect.width))
        fitting = max(rect.height // font.get_linesize(), 1)
        if len(rows) > fitting:
            rows[fitting - 1 :] = [" ".join(rows[fitting - 1 :])]
        for index, row in enumerate(rows):
            at = (rect.left, rect.top + index * font.get_linesize())
            self.text(row, at, style, colour, "topleft", rect.width)

    def paragraph_height(self, words: str, width: int, style: Type = Type.BODY) -> int:
        font = self._fonts[style]
        return len(paint.wrapped(words, font, width)) * font.get_linesize()

    def width_of(self, words: str, style: Type = Type.BODY) -> int:
        return _width(self._fonts[style], words)

    def box(self, rect: Rect, colour: Colour, radius: float = RADIUS, outline: float = 0) -> None:
        paint.box(self.surface, rect, colour, self.px(radius), self.px(outline))

    def icon(self, name: str, centre: Point, colour: Colour, size: float = 20) -> None:
        paint.icon(self.surface, name, centre, self.px(size), colour)

    def handle(self, event: Event) -> bool:
        """Pass an event to the control that it is meant for. Returns whether one used it."""
        used = False
        match event.type:
            case pygame.MOUSEMOTION:
                self._point(event.pos)
                used = self._drag()
            case pygame.WINDOWLEAVE:
                self._point(NOWHERE)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                used = self._press(event.pos)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                used = self._release(event.pos)
            case pygame.MOUSEWHEEL:
                used = self._scroll(event.precise_y)
            case pygame.KEYDOWN | pygame.TEXTINPUT:
                used = self._type(event)
        self.stale |= used
        return used

    def _under_pointer(self) -> list[Control]:
        """The topmost comes first."""
        controls = reversed(self.controls.values())
        return [control for control in controls if control.rect.collidepoint(self._pointer)]

    def _point(self, at: tuple[int, int]) -> None:
        self._pointer = at
        hovered = next((control.key for control in self._under_pointer()), None)
        self.stale |= hovered != self.hovered
        self.hovered = hovered

    def _press(self, at: tuple[int, int]) -> bool:
        self._point(at)
        control = self.controls.get(self.hovered or "")
        self.stale |= self.focused is not None
        self.focused = control.key if control is not None and control.keeps_focus else None
        self.pressed = self.hovered
        self._drag()
        return control is not None

    def _drag(self) -> bool:
        control = self.controls.get(self.pressed or "")
        if control is None or control.drag is None:
            return False
        control.drag(self._pointer)
        return True

    def _release(self, at: tuple[int, int]) -> bool:
        self._point(at)
        control = self.controls.get(self.pressed or "")
        self.pressed = None
        if control is not None and control.key == self.hovered and control.click is not None:
            control.click()
        return control is not None

    def _scroll(self, notches: float) -> bool:
        for control in self._under_pointer():
            if control.scroll is not None:
                control.scroll(notches)
                return True
        return False

    def _type(self, event: Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_TAB:
            self._move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
            return True
        control = self.controls.get(self.focused or "")
        if control is None:
            return False
        if control.typed is not None and control.typed(event):
            return True
        if key in PRESS_KEYS and control.click is not None:
            control.click()
            return True
        return False

    def _move_focus(self, step: int) -> None:
        keys = [control.key for control in self.controls.values() if control.focusable]
        if self.focused in keys:
            self.focused = keys[(keys.index(self.focused) + step) % len(keys)]
        elif keys:
            self.focused = keys[0 if step > 0 else -1]

    def _draw_tip(self, control: Control) -> None:
        width = self.width_of(control.tip, Type.SMALL) + self.px(18)
        rect = Rect(0, 0, width, self.px(26))
        rect.midbottom = (control.rect.centerx, control.rect.top - self.px(6))
        if rect.top < 0:
            rect.top = control.rect.bottom + self.px(6)
        rect.clamp_ip(self.surface.get_rect().inflate(-self.px(8), 0))
        self.box(rect, self.palette.text, 5)
        self.text(control.tip, rect.center, Type.SMALL, self.palette.background, "center")


@lru_cache(maxsize=2048)
def _width(font: Font, words: str) -> int:
    return font.size(words)[0]
