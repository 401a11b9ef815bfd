"""The system's window. All else works in its surface's pixels, however dense the screen."""

import os

import pygame
from pygame import Surface
from pygame.event import Event

from gameui import paint
from gameui.theme import PALETTES, WHITE, Theme

TITLE = "Plyboard"
SMALLEST = (900, 600)
ICON_SIZE = 64
KEY_REPEAT_MILLISECONDS = (350, 45)
REPEATING_KEYS = (
    pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN,
    pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_TAB,
)  # fmt: skip
POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Window:
    def __init__(self, size: tuple[int, int], theme_name: str) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
        pygame.display.init()
        pygame.key.set_repeat(*KEY_REPEAT_MILLISECONDS)
        desktop = pygame.display.get_desktop_sizes()[0]
        size = (
            max(min(size[0], desktop[0]), SMALLEST[0]),
            max(min(size[1], desktop[1]), SMALLEST[1]),
        )
        self._window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = SMALLEST
        self._window.set_icon(logo(ICON_SIZE))
        self._held: set[int] = set()
        self.surface.fill(PALETTES[theme_name].background)
        self.flip()

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        """In the screen's points."""
        return self._window.size

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        self._window.size = size

    @property
    def density(self) -> float:
        return self.surface.width / self.size[0]

    def theme(self, name: str) -> Theme:
        return Theme.for_window(PALETTES[name], self.surface.size, self.density)

    def events(self) -> list[Event]:
        events = [event for event in pygame.event.get() if not self._is_unwanted_repeat(event)]
        for event in events:
            if event.type in POINTER_EVENTS:
                event.pos = (round(event.pos[0] * self.density), round(event.pos[1] * self.density))
        return events

    def flip(self) -> None:
        self._window.flip()
        paint.fleeting.end_frame()

    def close(self) -> None:
        self._window.destroy()

    def _is_unwanted_repeat(self, event: Event) -> bool:
        """An Enter that is held a little too long must not also confirm whatever comes next."""
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.KEYDOWN and event.key not in REPEATING_KEYS:
            if event.key in self._held:
                return True
            self._held.add(event.key)
        return False


@paint.sprite
def logo(size: int) -> Surface:
    """A game tree, two plies deep, on a tile."""
    image = paint.blank((size, size))
    paint.box(image, image.get_rect(), PALETTES["dark"].accent, size // 5)
    root, left, right = (0.5, 0.25), (0.3, 0.5), (0.7, 0.5)
    branches = ((root, left), (root, right), (right, (0.56, 0.76)), (left, (0.3, 0.76)))
    for branch in branches:
        ends = [(x * size, y * size) for x, y in branch]
        paint.line(image, ends, WHITE, size * 0.05)
        for end in ends:
            paint.disc(image, end, size * 0.085, WHITE)
    return image
