"""Opens the window, and only then loads what takes time to import."""

import os
import sys
from contextlib import closing
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from engine.errors import InputError
from engine.play.record import Record
from gameui.settings import Settings
from gameui.window import Window
from saves.settings import load_settings
lazy from gameui.shell import Shell

SWITCH_SECONDS = 0.001
"""Neither a frame nor the engine waits longer than this for the other's Python code."""


def run(start: Record | Path | None = None) -> None:
    """Show the home screen, or the game or file in `start`, until the window is closed."""
    settings = load_settings(Settings)
    try:
        window = Window(settings.window_size, settings.theme)
    except pygame.error as error:
        raise InputError(f"the window cannot open: {error}") from error

    sys.setswitchinterval(SWITCH_SECONDS)
    with closing(window), closing(Shell(window, settings, start)) as shell:
        shell.run()
