import pygame
import pytest

from engine.games import GAME_NAMES
from engine.play.compiler import Compiler
from tests.window.driver import Driver


@pytest.fixture(scope="session")
def compiled():
    compiler = Compiler()
    for name in GAME_NAMES:
        compiler.wait(name)
    compiler.close()


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    return held


@pytest.fixture
def open_app(compiled):
    """Starts the app, as often as a test likes, on one data folder."""
    opened = []

    def start(*args, size=(900, 600), **kwargs):
        opened.append(Driver(*args, size=size, **kwargs))
        return opened[-1]

    yield start
    for app in opened:
        app.close()
