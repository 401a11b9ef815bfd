"""Uses the app as a person would: by window events alone."""

import os
import tempfile
import time
from contextlib import closing, contextmanager
from unittest import mock

import pygame
from pygame.event import Event

from engine.games import GAME_NAMES
from gameui import paint
from gameui.settings import Settings
from gameui.shell import Shell
from gameui.widgets.memo import Memo
from gameui.window import Window
from saves.settings import load_settings
from tests.boards.clicks import clicks

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
PATIENCE_SECONDS = 120


class Driver:
    """Each frame takes `tick` seconds of the app's time, so that nobody waits for animations."""

    def __init__(self, start=None, size=(1280, 800), tick=0.5):
        self.time, self.tick, self.events = 0.0, tick, 0
        settings = load_settings(Settings)
        self.window = Window(settings.window_size, settings.theme)
        if size is not None:
            self.window.size = size
        pygame.event.clear()
        self.shell = Shell(self.window, settings, start, now=lambda: self.time)
        self._open = True
        self.frame()

    def close(self):
        if self._open:
            self._open = False
            self.shell.close()
            self.window.close()

    @property
    def screen(self):
        return self.shell.screen

    @property
    def table(self):
        return self.screen.table

    @property
    def controls(self):
        return self.shell.ui.controls

    def frame(self):
        self.time += self.tick
        return self.shell.frame()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, with this on show: {self.texts()}"
            if not self.frame():
                time.sleep(0.002)
        self.shell.frame()

    def send(self, kind, **fields):
        self.events += 1
        pygame.event.post(Event(kind, fields))

    def point(self, at):
        self.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
        self.shell.frame()

    def click_at(self, at):
        at = (round(at[0]), round(at[1]))
        self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=pygame.BUTTON_LEFT)
        self.send(pygame.MOUSEBUTTONUP, pos=at, button=pygame.BUTTON_LEFT)
        self.frame()

    def click(self, *keys):
        for key in keys:
            self.click_at(self.controls[key].rect.center)

    def move(self, move):
        """Click a legal move, or its text, on the board."""
        board = self.screen.viewer.board
        self.until(lambda: board.scene.legal and not board.animating)
        if isinstance(move, str):
            move = self.screen.game.parse_move(board.scene.position, move)
        for point in clicks(board, move):
            self.click_at(point)

    def slide(self, key, share):
        rect = self.controls[key].rect
        self.click_at((rect.left + (rect.width - 1) * share, rect.centery))

    def press(self, key, mod=0, unicode=""):
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=unicode)
        self.send(pygame.KEYUP, key=key, mod=mod, unicode=unicode)
        self.frame()

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.frame()

    def resize(self, size):
        self.window.size = size
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])
        self.frame()

    def texts(self):
        """Every line of text in a frame that is drawn from nothing."""
        if self.shell.ui.stale:
            self.shell.frame()
        self.send(pygame.WINDOWEXPOSED)
        forgetful = mock.patch.object(Memo, "draw", lambda memo, ui, rect, state, draw: draw())
        with forgetful, mock.patch.object(paint, "text", wraps=paint.text) as drawn:
            self.shell.frame()
        return [" ".join(call.args[1].split()) for call in drawn.call_args_list]

    def shows(self, words):
        return words in " ".join(self.texts())


@contextmanager
def fresh_app(**options):
    """For a benchmark: the app on an empty data folder, compiled, and building no tables."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(PLYBOARD_HOME=home, PLYBOARD_TABLES="off")
        with closing(Driver(**options)) as app:
            for name in GAME_NAMES:
                app.shell.compiler.wait(name)
            yield app
