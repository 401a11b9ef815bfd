"""Keyboard shortcuts, each declared once with the words that the list of keys shows."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

import pygame
from pygame.event import Event

from gameui.widgets.ui import Action

COMMAND_NAME, _COMMAND = (
    ("Cmd", pygame.KMOD_META) if sys.platform == "darwin" else ("Ctrl", pygame.KMOD_CTRL)
)
_KEY_NAMES = {
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_ESCAPE: "Esc",
}


def is_command(event: Event) -> bool:
    # Windows reports AltGr, which types letters, as Ctrl and Alt together.
    return bool(event.mod & _COMMAND) and not event.mod & pygame.KMOD_ALT


@dataclass(frozen=True, slots=True)
class Shortcut:
    key: int
    does: str
    action: Action
    command: bool = False
    shift: bool = False

    @property
    def name(self) -> str:
        name = _KEY_NAMES.get(self.key) or pygame.key.name(self.key, use_compat=False)
        name = name.replace("Return", "Enter")
        return f"{COMMAND_NAME}+" * self.command + "Shift+" * self.shift + name


def press(shortcuts: Iterable[Shortcut], event: Event) -> bool:
    """Run the shortcut that an event stands for. Returns whether there is one."""
    if event.type != pygame.KEYDOWN:
        return False
    key = pygame.K_RETURN if event.key == pygame.K_KP_ENTER else event.key
    pressed = (key, is_command(event), bool(event.mod & pygame.KMOD_SHIFT))
    for shortcut in shortcuts:
        if (shortcut.key, shortcut.command, shortcut.shift) == pressed:
            shortcut.action()
            return True
    return False
