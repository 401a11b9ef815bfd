"""The forms, settings, keys and files, through window events."""

import json

import pygame
import pytest

from engine.games import GAME_NAMES, load_game
from engine.play.record import Ply, TimeControl, replay
from engine.search.request import Limits
from gameui.screens.home import HomeScreen
from gameui.screens.new_game import NewGameScreen
from gameui.screens.study import StudyScreen
from gameui.theme import LIGHT
from saves.files import read_file
from tests.window.driver import COMMAND
from tests.window.records import record_of

KINGS_AND_PAWN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
SHORT_PGN = '[White "Opener"]\n[Black "Answerer"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n'


def test_the_form_starts_the_game_that_it_shows_and_remembers_it(open_app):
    app = open_app()
    app.click("Chess", "Rules: Chess960", "Clock: 3 min + 2 s")
    app.click("Second: Custom", "Second evaluation: Shannon")
    app.slide("Second depth", 0.0)
    app.slide("Second time", 1.0)
    app.click("Swap sides", "Start")
    record = app.table.record
    assert record.players == ("depth=1,eval=shannon", "human")
    assert (record.setup.rules, record.time_control) == ("chess960", TimeControl(180, 2))
    app.close()

    app = open_app()
    app.press(pygame.K_n, COMMAND)
    app.press(pygame.K_RETURN)
    again = app.table.record
    assert (again.players, again.setup) == (record.players, record.setup)


def test_stones_a_pit(open_app):
    app = open_app()
    app.click("Mancala", "Stones: 6", "Start")
    assert app.table.record.start == "6,6,6,6,6,6,0/6,6,6,6,6,6,0 s"


def test_a_game_can_be_set_up_by_keyboard_alone(open_app):
    app = open_app()
    for key, presses in [
        ("Mancala", [pygame.K_RETURN]),
        ("Second", [pygame.K_RIGHT]),
        ("Second depth", [pygame.K_HOME, pygame.K_RIGHT]),
        ("Start", [pygame.K_SPACE]),
    ]:
        for _ in app.controls:
            if app.shell.ui.focused != key:
                app.press(pygame.K_TAB)
        for press in presses:
            app.press(press)
    assert app.table.players[1].limits == Limits(depth=2, seconds=1)


def test_a_bad_position_names_its_cause_and_can_be_mended(open_app):
    app = open_app()
    app.click("Chess", "Position")
    app.type(KINGS_AND_PAWN.replace("4k3", "8"))
    app.click("Start")
    assert "no king" in app.shell.dialog.text
    app.press(pygame.K_ESCAPE)
    app.click("Position")
    app.press(pygame.K_HOME)
    app.press(pygame.K_DELETE)
    app.type("4k3x")
    app.press(pygame.K_BACKSPACE)
    app.press(pygame.K_RETURN)
    assert app.table.record.start == KINGS_AND_PAWN


def test_theme_and_window_size_are_remembered(open_app):
    app = open_app()
    app.resize((1000, 700))
    app.click("Settings", "Theme: Light", "Close")
    app.close()
    app = open_app(size=None)
    assert app.window.size == (1000, 700)
    assert app.window.surface.get_at((0, 0))[:3] == LIGHT.background


@pytest.mark.parametrize(
    "plan",
    [
        {"players": ["human", "eval=gone"]},
        {"players": ["human", "human"], "rules": "gone"},
        {"players": ["random", "depth=77,time=0.7"], "clock": {"seconds": 45}},
    ],
)
def test_settings_edited_by_hand_still_start_a_game(open_app, plyboard_home, plan):
    stored = {"game_plans": {"chess": plan}, "last_game": "go", "pace": 0.33, "theme": "pink"}
    (plyboard_home / "settings.json").write_text(json.dumps(stored))
    app = open_app()
    app.click("Chess", "Start")
    assert app.table.game.name == "chess"


def test_the_list_of_keys_has_the_screens_and_the_boards(open_app):
    app = open_app(record_of("mancala"))
    app.press(pygame.K_SLASH, pygame.KMOD_SHIFT, "?")
    assert {"Flip the board", "F", "Home", "Space", "Sow that pit"} <= set(app.texts())
    app.press(pygame.K_1)
    app.press(pygame.K_ESCAPE)
    assert app.table.moves == ()
    app.press(pygame.K_ESCAPE)
    assert isinstance(app.screen, HomeScreen)


def test_a_dense_screen_gets_more_pixels_and_clicks_still_land(open_app, monkeypatch):
    app, dense = open_app(), pygame.Surface((1800, 1200))
    width = app.controls["Chess"].rect.width
    monkeypatch.setattr(type(app.window), "surface", dense)
    app.texts()
    rect = app.controls["Chess"].rect
    assert rect.width == pytest.approx(2 * width, abs=4)
    app.click_at((rect.centerx / 2, rect.centery / 2))
    assert app.shows("Chess960") and isinstance(app.screen, NewGameScreen)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_copied_position_or_game_can_be_pasted(open_app, clipboard, name):
    app = open_app(record_of(name), tick=5)
    app.until(lambda: app.screen.sitting.person_to_act)
    app.move(app.table.legal_moves[0])
    app.until(lambda: app.screen.sitting.person_to_act)
    position, moves = app.table.position, app.table.moves
    app.press(pygame.K_c, COMMAND | pygame.KMOD_SHIFT)
    app.press(pygame.K_c, COMMAND)
    app.press(pygame.K_ESCAPE)
    app.tick = 0
    app.press(pygame.K_v, COMMAND)
    app.click("First: Person", "Second: Person", "Start")
    assert app.table.record.start == load_game(name).encode(position)

    clipboard.pop()
    app.press(pygame.K_v, COMMAND)
    app.until(lambda: isinstance(app.screen, StudyScreen))
    assert replay(app.screen.book.record).moves == moves


@pytest.mark.parametrize("dropped", [True, False])
def test_a_file_opens_and_its_bad_games_are_named(open_app, tmp_path, dropped):
    path = tmp_path / "two.pgn"
    path.write_text(f"{SHORT_PGN}\n{SHORT_PGN.replace('Qh4#', 'Qh5')}")
    app = open_app(None if dropped else path)
    if dropped:
        app.send(pygame.DROPFILE, file=str(path))
    app.until(lambda: app.shell.dialog)
    assert app.shows("1 game added") and app.shows("Game 2")
    app.click("Close")
    app.press(pygame.K_END)
    assert app.shows("Answerer") and app.shows("Black wins")

    (imported,) = app.shell.library.search()
    assert app.screen.book.record == app.shell.library.load(imported.id)


def test_saving_asks_before_it_replaces_a_file_and_the_file_opens_again(open_app, tmp_path):
    path = tmp_path / "my game.pgn"
    path.write_text("precious")
    app = open_app(record_of("chess", plies=(Ply("e4"),)))

    def name_the_file(key):
        app.press(key, COMMAND)
        app.until(lambda: app.shell.dialog)
        app.press(pygame.K_a, COMMAND)
        app.type(f'"{path}"')
        app.press(pygame.K_RETURN)

    name_the_file(pygame.K_s)
    app.press(pygame.K_RETURN)
    assert path.read_text() == "precious"
    name_the_file(pygame.K_s)
    app.click("Replace")
    assert read_file(path).records[0].plies == (Ply("e4"),)
    app.press(pygame.K_ESCAPE)
    name_the_file(pygame.K_o)
    app.until(lambda: not isinstance(app.screen, HomeScreen))
    assert app.screen.book.record.plies == (Ply("e4"),)


def test_a_held_key_repeats_only_if_it_steps(open_app):
    app = open_app(record_of("tictactoe", plies=(Ply("a1"), Ply("b2"), Ply("c3"))))
    for key in (pygame.K_f, pygame.K_f, pygame.K_LEFT, pygame.K_LEFT):
        app.send(pygame.KEYDOWN, key=key, mod=0, unicode="")
    app.frame()
    assert (app.screen.viewer.flipped, app.screen.viewer.ply) == (True, 1)
