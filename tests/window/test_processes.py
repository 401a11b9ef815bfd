"""The app as a process of its own: what it loads, a kill, and a real window."""

import os
import subprocess
import sys

import pytest

from saves.library import Library
from tests.window import desktop

PLAY_AND_HANG = """
import sys
from tests.window.driver import Driver
from tests.window.records import record_of

app = Driver(record_of("chess", "human", "random"), size=None)
for move in ["a3", "h3"]:
    app.move(move)
    app.until(lambda: app.screen.sitting.person_to_act)
print(app.table.game.encode(app.table.position), flush=True)
sys.stdin.read()
"""
LOADED_FIRST = """
import sys
import gameui.app

print(sorted({"chess", "engine.games.mancala", "numba", "typer"} & set(sys.modules)))
"""


def python(script):
    return {
        "args": [sys.executable, "-c", script],
        "cwd": desktop.MAIN.parent,
        "env": os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        "text": True,
    }


def saved_moves():
    with Library() as library:
        return [ply.move for entry in library.search() for ply in library.load(entry.id).plies]


def test_the_window_opens_before_any_game_or_numba_is_loaded():
    assert subprocess.check_output(**python(LOADED_FIRST)).strip() == "[]"


def test_continue_after_a_kill(open_app):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(**python(PLAY_AND_HANG), **pipes) as process:
        position = process.stdout.readline().strip()
        process.kill()
    app = open_app()
    app.click("Continue")
    assert app.table.game.encode(app.table.position) == position
    assert app.table.record.players == ("human", "random")
    assert len(app.table.moves) == 4


@pytest.mark.skipif(not desktop.AVAILABLE, reason="Xvfb or xdotool is not installed")
def test_a_real_window_takes_clicks_and_keys_and_closes_cleanly(compiled):
    arguments = ("play", "tictactoe", "--first", "human", "--second", "depth=9")
    with desktop.virtual_desktop() as screen, screen.plyboard(*arguments) as process:
        window = screen.window_of(process)

        def click_the_centre_square():
            screen.do("mousemove", "--window", window, 380, 400, "click", 1)
            return saved_moves()

        desktop.wait_for(click_the_centre_square, pause=0.2)
        desktop.wait_for(lambda: len(saved_moves()) == 2)
        centre, reply = saved_moves()
        assert centre == "b2"
        assert reply in ("a1", "a3", "c1", "c3")

        screen.do("key", "ctrl+z")
        desktop.wait_for(lambda: not saved_moves())
        screen.do("key", "7")
        desktop.wait_for(lambda: saved_moves() == ["a3", "b2"])
        process.terminate()
        assert process.wait(desktop.PATIENCE_SECONDS) == 0
