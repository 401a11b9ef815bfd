"""The Watch screen."""

import pygame

from engine.play.record import RESULTS
from tests.reference import peer
from tests.window.driver import COMMAND


def start_series(app, game, *choices):
    app.click("Watch", f"Game: {game}", "Games: 4", *choices, "Start")


def name_the_program(app, program):
    app.click("Watch", "Game: Chess", "Second: UCI engine", "Second program")
    app.press(pygame.K_a, COMMAND)
    app.type(program)
    app.slide("Second depth", 0.0)
    app.click("Start")


def test_a_series_swaps_sides_and_its_score_is_that_of_the_saved_games(open_app):
    app = open_app(tick=5)
    start_series(app, "Tic-tac-toe", "Second: Random")
    app.until(lambda: app.screen.series.finished)
    games = app.shell.library.search()[::-1]
    assert [game.players.index("random") for game in games] == [1, 0, 1, 0]
    draws = sum(game.result == RESULTS[None] for game in games)
    losses = sum(game.result == RESULTS[game.players.index("random")] for game in games)
    assert app.shows(f"won {4 - draws - losses}, drew {draws}, lost {losses}")
    assert app.shows("Elo") and app.shows("Series over")
    assert app.shell.library.latest_unfinished() is None


def test_both_engines_thoughts_are_shown_and_the_graph_goes_to_a_ply(open_app):
    app = open_app(tick=5)
    start_series(app, "Mancala")
    app.until(lambda: len(app.table.moves) >= 10)
    app.click("Pause")
    assert app.shows("South: Plyboard · depth 6") and app.shows("North: Plyboard · depth 3")
    app.slide("graph", 0.25)
    assert app.screen.viewer.ply == 5


def test_single_steps_lead_through_a_game_and_into_the_next(open_app):
    app = open_app(tick=0)
    start_series(app, "Tic-tac-toe")
    app.click("Pause")
    app.tick = 5
    while app.table.outcome is None:
        count = len(app.table.moves)
        app.press(pygame.K_RIGHT)
        app.until(lambda count=count: len(app.table.moves) > count)
        assert len(app.table.moves) == count + 1
    for _ in range(5):
        app.frame()
    assert app.shows("Game 1 of 4")
    app.click("Step")
    assert app.shows("Game 2 of 4") and app.shows("Resume")


def test_an_outside_engine_plays_and_shows_its_line(open_app):
    app = open_app(tick=5)
    name_the_program(app, peer("stockfish"))
    app.until(lambda: len(app.table.moves) >= 6)
    assert app.shows("Black: stockfish · depth 1")


def test_a_missing_outside_engine_is_named_and_scores_nothing(open_app, tmp_path):
    app = open_app(tick=5)
    name_the_program(app, str(tmp_path / "absent"))
    app.until(lambda: app.shell.dialog)
    assert "absent" in app.shell.dialog.text
    app.click("Close")
    assert app.screen.series.score.games == 0
    app.click("Try again")
    app.until(lambda: app.shell.dialog)
