"""The library screen, and games on their way in and out."""

import sys
from types import SimpleNamespace

import pygame
import pytest
from msgspec.structs import replace

from engine.games import GAME_NAMES
from engine.play.record import Ply
from gameui.screens.game import GameScreen
from gameui.screens.library import LibraryScreen
from gameui.screens.study import StudyScreen
from saves.errors import StorageError
from saves.files import read_file, read_text
from saves.library import Library
from saves.rows import row_from
from tests.window.driver import COMMAND
from tests.window.records import random_game, record_of

PGN = '[White "Asker"]\n[Black "Answerer"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'


@pytest.fixture
def app(open_app):
    """In a library with a finished game of each kind, backgammon's the newest."""
    with Library() as library:
        for name in GAME_NAMES:
            library.save(random_game(name, 6, names=(f"Émile {name}", "Plyboard")))
    app = open_app()
    app.click("Library")
    return app


def listed(app):
    app.frame()
    return [int(key.split()[1]) for key in app.controls if key.startswith("game ")]


def system_dialog(monkeypatch, *paths):
    names = [str(path) for path in paths]
    fake = SimpleNamespace(open_multiple=lambda *_, **__: names, save_file=lambda *_: names[0])
    monkeypatch.setitem(sys.modules, "crossfiledialog", fake)


def test_typing_searches_and_the_kind_narrows(app):
    assert listed(app) == [4, 3, 2, 1]
    app.press(pygame.K_m)
    assert app.shell.settings.sound
    app.type("emile")
    app.type(" manc")
    assert listed(app) == [2] and app.shows("1 game found")
    app.click("Kind: Chess")
    assert listed(app) == [] and app.shows("No game matches")


@pytest.mark.parametrize("text", ["%", "' OR 1=1 --", " ".join(map(str, range(120)))])
def test_an_odd_search_finds_nothing(app, text):
    app.type(text)
    assert listed(app) == []


def test_the_arrows_choose_while_typing_and_the_search_outlasts_a_visit(app):
    app.type("a")
    app.press(pygame.K_DOWN)
    wanted = listed(app)
    app.press(pygame.K_RETURN)
    assert app.screen.book.record == app.shell.library.load(wanted[1])
    app.press(pygame.K_ESCAPE)
    assert listed(app) == wanted and app.screen.catalogue.selected.id == wanted[1]


def test_deletions_are_undone_in_turn_even_after_leaving(app):
    app.click("game 3", "Delete")
    app.click("Delete all", "Delete")
    assert app.shell.library.count() == 0 and app.shows("No games yet")
    app.click("Home", "Library", "Undo deleting 3 games")
    assert listed(app) == [4, 2, 1]
    app.press(pygame.K_z, COMMAND)
    assert listed(app) == [4, 3, 2, 1]


def test_an_unfinished_game_resumes_with_its_players_as_the_same_game(open_app):
    app = open_app()
    game_id = app.shell.library.save(record_of("tictactoe", "human", "depth=3", plies=(Ply("a1"),)))
    app.click("Library", "Resume")
    assert isinstance(app.screen, GameScreen) and app.table.players[1].limits.depth == 3
    app.until(lambda: len(app.table.moves) == 2)
    assert [(entry.id, entry.plies) for entry in app.shell.library.search()] == [(game_id, 2)]


def test_a_long_list_is_read_a_page_at_a_time(open_app, monkeypatch):
    app = open_app()
    library, sizes = app.shell.library, []
    library.add_imported([row_from(read_text(PGN).records[0])] * 3000)
    search = library.search
    monkeypatch.setattr(library, "search", lambda *args: sizes.append(args[2]) or search(*args))
    app.click("Library")
    assert listed(app)[0] == 3000 and app.shows("3,000 games")
    app.press(pygame.K_END)
    assert listed(app)[-1] == 1 and sum(sizes) < 1000


def test_an_unreadable_library_says_why(app, monkeypatch):
    def refuse(*_):
        raise StorageError("the disk is gone")

    monkeypatch.setattr(app.shell.library, "search", refuse)
    app.click("Home", "Library")
    assert app.shows("The disk is gone")


def test_files_from_the_systems_dialog_come_in_with_every_reason(app, tmp_path, monkeypatch):
    good, mixed = tmp_path / "good.pgn", tmp_path / "mixed.pgn"
    good.write_text(PGN)
    mixed.write_text(PGN + PGN.replace("Qh4#", "Qh5") * 20)
    system_dialog(monkeypatch, good, mixed, tmp_path / "gone.pgn")
    app.type("mancala")
    app.click("Import")
    app.until(lambda: app.shell.dialog)
    assert app.shows("2 games added") and app.shows("Game 2 of mixed.pgn") and app.shows("Qh5")
    app.point(app.controls["problems"].rect.center)
    app.send(pygame.MOUSEWHEEL, precise_y=-100)
    assert app.shows("Game 21 of mixed.pgn") and app.shows("Stopped reading gone.pgn")
    app.click("Close")
    assert len(listed(app)) == 6


def test_the_game_that_was_just_played_is_the_one_selected(app):
    app.press(pygame.K_DOWN)
    app.click("Home", "Mancala", "Start")
    app.move("1")
    app.press(pygame.K_l, COMMAND)
    assert app.screen.catalogue.selected.id == 5


def test_a_dismissed_system_dialog_does_nothing(app, monkeypatch):
    system_dialog(monkeypatch, "")
    app.click("Import")
    app.until(lambda: not app.shell.errands._running)
    assert app.shell.dialog is None and len(listed(app)) == 4


def test_a_large_import_shows_progress_and_can_be_cancelled(app, tmp_path):
    path = tmp_path / "many.pgn"
    path.write_text(PGN * 30_000)
    app.send(pygame.DROPFILE, file=str(path))
    app.until(lambda: any(status.done for status in app.shell.errands.statuses))
    assert app.shows("of 30,000") and app.shows("Reading many.pgn")
    app.click("Cancel")
    app.until(lambda: app.shell.dialog)
    assert app.shows("cancelled") and 4 < app.screen.catalogue.count < 30_000


def test_an_import_that_ends_later_leaves_a_game_in_peace(app):
    app.shell.bring_in(PGN * 400)
    app.frame()
    app.shell.play(record_of("tictactoe"))
    app.until(lambda: not app.shell.errands.statuses)
    assert isinstance(app.screen, GameScreen) and app.shows("400 games added")


def test_all_that_is_found_is_exported_and_a_name_gets_its_ending(app, tmp_path, monkeypatch):
    system_dialog(monkeypatch, tmp_path / "all")
    app.click("Export all")
    app.until(lambda: app.shows("Saved 4 games"))
    stored = tuple(map(app.shell.library.load, (1, 2, 3, 4)))
    assert read_file(tmp_path / "all.json").records == stored
    app.click("Export all")
    app.until(lambda: app.shell.dialog)
    assert app.shows("Replace this file?")


def test_a_format_that_cannot_hold_the_games_writes_nothing(app, tmp_path, monkeypatch):
    system_dialog(monkeypatch, tmp_path / "all.pgn")
    app.click("Export all")
    app.until(lambda: app.shell.dialog)
    assert app.shows("Cannot write backgammon") and not list(tmp_path.iterdir())


def test_a_cancelled_export_leaves_the_old_file(app, tmp_path, monkeypatch):
    path = tmp_path / "old.json"
    path.write_text("precious")
    app.shell.library.add_imported([row_from(read_text(PGN).records[0])] * 20_000)
    system_dialog(monkeypatch, path)
    app.click("Export all")
    app.until(lambda: app.shell.errands.statuses)
    app.click("Cancel")
    app.until(lambda: app.shell.dialog)
    assert path.read_text() == "precious" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("game_id", [1, 2, 3, 4])
def test_a_copied_game_pastes_back_and_opens(app, clipboard, game_id):
    for _ in range(4 - game_id):
        app.press(pygame.K_DOWN)
    app.press(pygame.K_c, COMMAND)
    app.press(pygame.K_v, COMMAND)
    app.until(lambda: isinstance(app.screen, StudyScreen))
    original = app.shell.library.load(game_id)
    assert app.screen.book.record.plies[: len(original.plies)] == original.plies
    app.press(pygame.K_ESCAPE)
    assert isinstance(app.screen, LibraryScreen) and listed(app)[0] == 5


def test_names_of_any_text_are_drawn(app):
    odd = ("a\0b\n{c}" * 5000, "\u202e漢")
    app.shell.library.save(replace(random_game("chess", 2), names=odd, tags={"Event": odd[0]}))
    app.click("Home", "Library", "Review")
    app.until(lambda: app.screen.reviewing.coach.review)
    assert app.shows("Accuracy")
