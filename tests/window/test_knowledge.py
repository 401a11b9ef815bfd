"""Books, tables, opening names and experience, as the window shows and sets them."""

import pygame

from engine.games.game import Outcome, Side
from engine.play.engine_thread import EngineThread
from engine.play.experience import OPENING_PLIES, PastGame
from engine.play.record import Ply
from gameui.settings import Settings
from saves.library import Library
from saves.settings import load_settings
from tests.terminal.running import plyboard
from tests.window.records import record_of


def reply_to(app, move):
    app.move(move)
    app.until(lambda: len(app.table.moves) == 2)
    return app.table.record.plies[1].move


def choose_book(app, path):
    app.click("Settings", "Chess files")
    app.type(str(path))
    app.click("Use")


def sicilian_book(folder):
    (folder / "games.pgn").write_text('[Result "0-1"]\n\n1. e4 c5 0-1\n')
    plyboard("book", "chess", folder / "games.pgn", "--out", folder / "my book.bin")
    return folder / "my book.bin"


def test_a_chosen_book_is_played_and_named_until_it_is_switched_off(open_app, tmp_path):
    app = open_app(record_of("chess", "human", "depth=1"))
    choose_book(app, sicilian_book(tmp_path))
    assert reply_to(app, "e4") == "c5"
    assert app.shows("from the opening book")
    assert app.shows("Sicilian Defence")
    app.click("Settings", "Opening book: Off", "Close", "Take back")
    reply_to(app, "e4")
    assert not app.shows("from the opening book")


def test_the_chosen_chess_book_leaves_mancala_its_own(open_app, tmp_path):
    app = open_app()
    choose_book(app, sicilian_book(tmp_path))
    app.shell.play(record_of("mancala", "level=10", "human"))
    app.until(lambda: len(app.table.moves) == 2)
    assert app.shows("from the opening book")
    assert app.shows("wins by 8")


def test_a_file_that_is_no_book_is_refused_and_one_that_goes_is_reported(open_app, tmp_path):
    app = open_app()
    choose_book(app, tmp_path)
    assert app.shows("it is not a file")
    assert load_settings(Settings).own_files == {}
    app.click("Cancel")
    choose_book(app, sicilian_book(tmp_path))
    (tmp_path / "my book.bin").unlink()
    app.shell.play(record_of("chess", "human", "depth=1"))
    assert app.shows("Cannot use the book")
    assert reply_to(app, "e4")


def test_experience_can_be_switched_off_and_reset(open_app, tmp_path):
    def leaves_the_book():
        app.shell.play(record_of("chess", "human", "depth=1"))
        app.frame()
        reply_to(app, "e4")
        return not app.shows("from the opening book")

    lost = {"plies": (Ply("e4"), Ply("c5")), "outcome": Outcome(Side.FIRST, "resignation")}
    with Library() as library:
        library.save(record_of("chess", "human", "depth=1", **lost))
    app = open_app()
    choose_book(app, sicilian_book(tmp_path))
    assert leaves_the_book()
    app.click("Settings", "Learn from lost games: Off")
    assert not leaves_the_book()
    app.click("Settings", "Learn from lost games: On", "Reset experience")
    assert not leaves_the_book()


def test_in_a_series_each_game_knows_of_those_before_it(open_app, monkeypatch):
    pasts, ask = set(), EngineThread.ask
    monkeypatch.setattr(EngineThread, "ask", lambda *call: (pasts.add(call[1].past), ask(*call)))
    app = open_app(tick=5)
    app.click("Watch", "Game: Mancala", "Games: 2", "Second: Random", "Start")
    app.until(lambda: app.screen.series.finished)
    first = app.shell.library.load(1)
    opening = tuple(ply.move for ply in first.plies[:OPENING_PLIES])
    lessons = {(PastGame(opening, Side.FIRST, first.result == "1-0"),), ()}
    assert pasts == (lessons if first.outcome.winner is not None else {()})


def test_every_square_can_show_its_outcome_but_not_in_a_strict_game(open_app):
    app = open_app(record_of("tictactoe", position="x../.../..."))
    app.press(pygame.K_o)
    assert (app.texts().count("Draw"), app.texts().count("Loses in 3")) == (1, 7)
    assert app.table.record.helped
    app.shell.play(record_of("tictactoe", strict=True))
    app.press(pygame.K_o)
    assert not app.shows("Draw")
