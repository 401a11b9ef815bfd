"""Seeded random use of the window, for the tests and for `benchmarks.monkey`."""

import sys
import threading
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from unittest import mock

import pygame
import pytest

from engine.search.control import Control
from gameui.screens import choosers
from gameui.study.tree import Tree
from tests.boards.clicks import clicks
from tests.window.driver import COMMAND

KEY_NAMES = "LEFT RIGHT UP DOWN HOME END RETURN RETURN SPACE TAB BACKSPACE f h e w d q 1 3 5 F1"
KEY_NAMES += " DELETE PAGEDOWN c v j j g n o t p m"
KEYS = [getattr(pygame, f"K_{name}") for name in KEY_NAMES.split()]
COMMANDS = [getattr(pygame, f"K_{name}") for name in "zzcvansrelpof"]
TEXTS = ["", "e4", "x../.o./...", "1. e4 e5 *", "é漢\t\n", "4k3/8/8/8/8/8/8/4K3 w", "9" * 2000]
TEXTS += ["a, b=c", "4HPwATDgc/ABMA", "1,0,0,0,0,1,20/0,0,0,0,2,1,23 n"]
SIZES = [(900, 600), (1400, 610), (905, 900)]
BUTTONS = [pygame.BUTTON_LEFT] * 4 + [pygame.BUTTON_RIGHT] * 2 + [pygame.BUTTON_MIDDLE]
SEARCH_SECONDS = 0.015


@contextmanager
def cage(chance, folder):
    """Whatever is typed, files stay in `folder`, no program starts, and every search is short.

    An exception that ends a thread is raised on leaving.
    """
    path_dialog, start_clock, failures = choosers._path_dialog, Control.start_clock, []

    def confined(verb, words, start, use):
        return path_dialog(verb, words, start, lambda path: use(folder / f"_{path.name}"))

    def hurried(control, limits):
        start_clock(control, replace(limits, seconds=SEARCH_SECONDS, target_seconds=None))

    with ExitStack() as patches:
        # `mock.patch.dict` would also drop every module that is imported meanwhile.
        single = patches.enter_context(pytest.MonkeyPatch.context())
        single.setitem(sys.modules, "crossfiledialog", None)
        for patch in (
            mock.patch.object(choosers, "_path_dialog", confined),
            mock.patch.object(Control, "start_clock", hurried),
            mock.patch.object(threading, "excepthook", failures.append),
            mock.patch("engine.play.outside.find_program", lambda command: None),
            mock.patch.object(pygame.scrap, "get_text", lambda: chance.choice(TEXTS)),
            mock.patch.object(pygame.scrap, "put_text", lambda text: None),
        ):
            patches.enter_context(patch)
        yield
    if failures:
        raise failures[0].exc_value


class Monkey:
    """`deeds` counts what it has done."""

    def __init__(self, app, chance):
        self.app, self.chance, self.deeds = app, chance, Counter()

    def step(self):
        weights = {
            self.control: 6, self.move: 8, self.drag: 3, self.key: 6, self.command: 1,
            self.wheel: 1, self.text: 0.5, self.resize: 0.1, self.escape: 0.5,
            self.undo: 1, self.leave: 0.2,
        }  # fmt: skip
        self.app.tick = self.chance.choice([0.01, 0.1, 2.0])
        (deed,) = self.chance.choices(list(weights), list(weights.values()))
        self.deeds[deed.__name__] += 1
        deed()
        self.app.frame()

    def close(self):
        """In mid-move, if a move can be made."""
        self.app.tick = 0.01
        self.move()
        self.deeds["closed in mid-animation"] += bool(self.board and self.board.animating)
        self.app.send(pygame.QUIT)
        self.app.frame()
        assert not self.app.shell.running
        self.app.close()

    @property
    def board(self):
        viewer = getattr(self.app.screen, "viewer", None)
        return viewer and viewer.board

    def spot(self):
        return tuple(self.chance.randrange(-20, side + 20) for side in self.app.window.size)

    def control(self):
        self.app.click(self.chance.choice(list(self.app.controls)))

    def move(self):
        board = self.board
        if board and board.scene.legal and not board.animating:
            board.cancel()
            for point in clicks(board, self.chance.choice(board.scene.legal)):
                self.app.click_at(point)

    def undo(self):
        self.move()
        self.app.frame()
        sitting = getattr(self.app.screen, "sitting", None)
        self.deeds["undone while the engine thought"] += bool(sitting and sitting.thinking)
        self.app.press(pygame.K_z, COMMAND)

    def drag(self):
        """Sometimes the button stays down."""
        button = self.chance.choice(BUTTONS)
        self.app.send(pygame.MOUSEBUTTONDOWN, pos=self.spot(), button=button)
        self.app.point(self.spot())
        if self.chance.random() < 0.8:
            self.app.send(pygame.MOUSEBUTTONUP, pos=self.spot(), button=button)

    def key(self):
        self.app.press(self.chance.choice(KEYS))

    def escape(self):
        self.app.press(pygame.K_ESCAPE)

    def command(self):
        self.app.press(self.chance.choice(COMMANDS), COMMAND)

    def wheel(self):
        self.app.point(self.spot())
        self.app.send(pygame.MOUSEWHEEL, precise_x=0.0, precise_y=self.chance.uniform(-5, 5))

    def text(self):
        self.app.type(self.chance.choice(TEXTS))

    def resize(self):
        self.app.resize(self.chance.choice(SIZES))

    def leave(self):
        self.app.send(pygame.WINDOWLEAVE)


def assert_all_legal(library):
    """Deleted games too."""
    library.restore(range(1, 1000))
    for entry in library.search():
        assert len(Tree(library.load(entry.id)).main_line()) > entry.plies
