"""Setting up a position in each game."""

import chess
import pygame
import pytest

from engine.games import GAME_NAMES, load_game
from engine.games.game import Side
from gameui.screens.editor import EditorScreen
from tests.window.driver import COMMAND


@pytest.fixture
def edit(open_app):
    def start(name):
        app = open_app()
        app.shell.change(last_game=name)
        app.click("Analysis", "Edit position")
        return app

    return start


def at(app, spot):
    return app.screen.drafting.areas[spot].center


def put(app, thing, *spots):
    app.click(thing)
    for spot in spots:
        app.click_at(at(app, spot))


def drag(app, start, end):
    app.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
    app.point(end)
    app.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
    app.frame()


def analysed(app):
    app.click("Analyse")
    return app.screen.book.record.start


def test_chess(edit):
    app = edit("chess")
    app.click("Clear")
    assert app.shows("The board is empty") and "Analyse" not in app.controls
    put(app, "White king", chess.A1, chess.E1)
    assert app.shows("Black has no king")
    put(app, "Black king", chess.E8)
    put(app, "White rook", chess.H1, chess.A4, chess.A4)
    put(app, "White pawn", chess.D2, chess.H2)
    put(app, "Black pawn", chess.E4)
    drag(app, at(app, chess.D2), at(app, chess.D4))
    drag(app, at(app, chess.H2), (1, 1))
    app.click("To move: Black", "White castles: O-O", "En passant: d3")
    assert analysed(app) == "4k3/8/8/8/3Pp3/8/8/4K2R b K d3 0 1"


def test_tictactoe_by_keys_alone(edit):
    app = edit("tictactoe")
    for key in (pygame.K_RIGHT, pygame.K_SPACE, pygame.K_DOWN, pygame.K_SPACE):
        app.press(key)
    assert app.shows("there cannot be 2 X and 0 O")
    for key in (pygame.K_n, pygame.K_RIGHT, pygame.K_SPACE, pygame.K_RETURN):
        app.press(key)
    assert app.screen.book.record.start == "x../xo./..."


def test_mancala(edit):
    app = edit("mancala")
    put(app, "Stone", 0, 0, 6)
    app.send(pygame.MOUSEBUTTONDOWN, pos=at(app, 7), button=pygame.BUTTON_RIGHT)
    drag(app, at(app, 1), at(app, 13))
    app.click("To move: North")
    assert analysed(app) == "6,3,4,4,4,4,1/3,4,4,4,4,4,1 n"


def test_backgammon(edit):
    app = edit("backgammon")
    put(app, "White checker", 5)
    assert app.shows("All 15 of White’s checkers are on the board")
    app.click("Clear", "To move: Black")
    put(app, "White checker", 6, 6, 0)
    put(app, "Black checker", 24, 19)
    app.click("Higher die: 5", "Lower die: 2", "Cube: 2", "Cube owner: White")
    app.slide("Match to", 0.3)
    app.click("White’s score: 3")
    game = load_game("backgammon")
    same = game.position("XGID=------B------------a----aA:1:1:-1:52:3:0:0:7:10")
    assert game.position(analysed(app)) == same and same.roller is Side.SECOND


@pytest.mark.parametrize("name", GAME_NAMES)
def test_undo_typing_and_the_way_back(edit, name):
    app = edit(name)
    drafting = app.screen.drafting
    start = drafting.draft
    app.click("Clear")
    app.press(pygame.K_z, COMMAND)
    assert drafting.draft == start
    app.click("Clear", "Position")
    app.press(pygame.K_a, COMMAND)
    app.type("nonsense")
    assert "Analyse" not in app.controls
    app.press(pygame.K_a, COMMAND)
    app.type(f" {load_game(name).encode(start)} ")
    assert drafting.draft == start
    app.click("Back")
    assert not isinstance(app.screen, EditorScreen) and app.shell.library.count() == 0
