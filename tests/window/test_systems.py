"""Other systems than Linux, a disk that refuses, and two windows at once."""

import os
import runpy
import sys
import threading
from types import SimpleNamespace

import pygame
import pytest
from pygame.event import Event

from gameui import keys, sounds
from gameui.settings import Settings
from saves.files import read_file
from saves.settings import load_settings
from tests.window.driver import COMMAND
from tests.window.records import record_of
from tests.window.test_game import saved_games, texts_of, wait_for_turn


@pytest.mark.parametrize(
    ("platform", "name", "held", "other"),
    [
        ("darwin", "Cmd+Z", pygame.KMOD_LMETA, pygame.KMOD_LCTRL),
        ("win32", "Ctrl+Z", pygame.KMOD_LCTRL, pygame.KMOD_LCTRL | pygame.KMOD_RALT),
        ("linux", "Ctrl+Z", pygame.KMOD_RCTRL, pygame.KMOD_LMETA),
    ],
)
def test_each_system_has_its_own_command_key(monkeypatch, platform, name, held, other):
    pygame.display.init()
    with monkeypatch.context() as system:
        system.setattr(sys, "platform", platform)
        module = SimpleNamespace(**runpy.run_path(keys.__file__))
    undo = module.Shortcut(pygame.K_z, "Undo", lambda: None, command=True)
    presses = [Event(pygame.KEYDOWN, key=pygame.K_z, mod=mod) for mod in (held, other)]
    assert undo.name == name
    assert [module.press([undo], event) for event in presses] == [True, False]


def test_a_file_dialog_that_is_dismissed_on_macos_asks_no_more(open_app, monkeypatch):
    def dismissed(*args, **kwargs):
        raise RuntimeError("osascript: execution error: User canceled. (-128)")

    monkeypatch.setitem(sys.modules, "crossfiledialog", SimpleNamespace(open_multiple=dismissed))
    app = open_app()
    app.press(pygame.K_o, COMMAND)
    app.until(lambda: not app.shell.errands._running)
    assert app.shell.dialog is None


def test_one_file_dialog_opens_at_a_time_and_a_dot_in_a_name_is_no_ending(
    open_app, monkeypatch, tmp_path
):
    answered = threading.Event()
    system = SimpleNamespace(save_file=lambda title: answered.wait() and f"{tmp_path}/X v. O")
    monkeypatch.setitem(sys.modules, "crossfiledialog", system)
    app = open_app(record_of("tictactoe"))
    for _ in range(2):
        app.press(pygame.K_s, COMMAND)
    assert app.shows("open already")
    answered.set()
    app.until(lambda: app.shows("Saved as"))
    assert [path.name for path in tmp_path.iterdir()] == ["X v. O.json"]


def test_an_audio_library_that_complains_is_not_heard(monkeypatch, capfd):
    def complain(*args, **kwargs):
        os.write(2, b"cannot find card '0'\n")
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", complain)
    speaker = sounds.Speaker()
    speaker.play(sounds.Sound.MOVE)
    speaker.close()
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"


def test_with_no_folder_to_write_in_play_goes_on_and_the_game_can_be_saved_elsewhere(
    open_app, monkeypatch, tmp_path
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PLYBOARD_HOME", str(tmp_path / "file" / "home"))
    app = open_app()
    app.click("Library")
    assert app.shows("The games cannot be listed")
    app.click("Home", "Tic-tac-toe", "Start")
    assert app.shows("Settings were not saved")
    app.move("b2")
    wait_for_turn(app)
    app.until(lambda: app.shows("This game is not being saved"))
    app.press(pygame.K_s, COMMAND)
    app.until(lambda: app.shell.dialog)
    app.press(pygame.K_a, COMMAND)
    app.type(str(tmp_path / "kept.json"))
    app.click("Save")
    assert read_file(tmp_path / "kept.json").records[0].plies == app.table.record.plies


def test_a_cache_that_cannot_be_written_is_told_of_at_the_start(open_app, monkeypatch):
    monkeypatch.setattr("engine.play.compiler.is_compiled", lambda *_: False)
    monkeypatch.setattr("engine.play.compiler._cache_fault", lambda: "the cache is read-only")
    assert open_app().shows("The cache is read-only.")


def test_two_windows_on_one_game_lose_neither_moves_nor_settings(open_app):
    one = open_app(record_of("tictactoe"))
    one.move("b2")
    other = open_app()
    other.click("Continue")
    one.move("a1")
    other.move("c3")
    one.move("a2")
    one.click("Settings", "Theme: Light")
    other.click("Settings", "Motion: Reduced")
    one.close()
    other.close()
    assert sorted(map(texts_of, saved_games())) == [["b2", "a1", "a2"], ["b2", "c3"]]
    settings = load_settings(Settings)
    assert (settings.theme, settings.animate) == ("light", False)
