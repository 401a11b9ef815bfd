"""Games played through window events."""

import random
import time

import chess
import pygame
import pytest

from engine.games import GAME_NAMES, load_game
from engine.games.game import Side
from engine.play import thinkers
from engine.play.builder import TableProgress
from engine.play.record import Ply, TimeControl, replay
from engine.search.request import Limits
from gameui.screens.home import HomeScreen
from saves.errors import StorageError
from saves.library import Library
from tests.boards.clicks import clicks
from tests.window.driver import COMMAND
from tests.window.records import long_game, record_of

ENDLESS = "time=600,without=book"


def saved_games():
    with Library() as library:
        return [library.load(entry.id) for entry in library.search()]


def texts_of(record):
    return [ply.move for ply in record.plies]


def plies(text):
    return tuple(map(Ply, text.split()))


def wait_for_turn(app):
    app.until(lambda: app.screen.sitting.person_to_act or app.table.outcome)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_whole_game_from_the_home_screen_against_the_engine(open_app, name):
    app, chance = open_app(tick=2.0), random.Random(1)
    app.click(load_game(name).title, "Start")
    wait_for_turn(app)
    while app.table.outcome is None:
        move, count = chance.choice(app.table.legal_moves), len(app.table.moves)
        app.move(move)
        assert app.table.moves[count] == move
        wait_for_turn(app)

    (record,) = saved_games()
    line = replay(record)
    assert line.moves == app.table.moves
    assert record.outcome == line.game.outcome(line.positions)
    assert app.shows(record.outcome.reason)
    app.click("Rematch")
    assert [player.is_human for player in app.table.players] == [False, True]
    assert app.screen.viewer.flipped


def test_take_back_during_a_search_drops_it_and_the_engine_plays_on(open_app):
    app = open_app(record_of("chess", "human", ENDLESS))
    app.move("e4")
    app.until(lambda: app.screen.sitting.thoughts)
    assert app.shows("Thinking")
    app.press(pygame.K_z, COMMAND)
    for _ in range(10):
        time.sleep(0.005)
        app.frame()
    assert app.table.moves == ()
    assert not app.screen.sitting.thoughts
    assert texts_of(saved_games()[0]) == []

    app.move("d4")
    app.until(lambda: app.screen.sitting.thoughts)
    app.click("Move now")
    wait_for_turn(app)
    assert [move.uci() for move in app.table.moves][:1] == ["d2d4"]
    assert len(app.table.moves) == 2


def test_scores_are_for_the_first_side_whoever_thinks(open_app):
    black_a_queen_up = "3qk3/8/8/8/8/8/8/4K3 b - - 0 1"
    app = open_app(record_of("chess", "human", "depth=1,eval=material", black_a_queen_up))
    wait_for_turn(app)
    assert {"−9.00", "for White"} <= set(app.texts())


def test_the_best_move_is_marked_and_listed_by_depth_unless_hidden(open_app):
    app = open_app(record_of("chess", "depth=4,without=book", "human"), tick=0)
    app.until(lambda: (thought := app.screen.sitting.thoughts.get(0)) and thought.done)
    thought = app.screen.sitting.thoughts[0]
    assert [report.depth for report in thought.reports] == [1, 2, 3, 4]
    assert app.screen.viewer.board.scene.best == thought.latest.move
    assert {"Depth", "Score", "Time", "Nodes", "Speed", "Line"} <= set(app.texts())
    app.press(pygame.K_e)
    assert app.screen.viewer.board.scene.best is None
    assert not app.shows("Nodes")


def test_pointing_at_a_move_of_a_line_previews_its_position(open_app, monkeypatch):
    app = open_app(record_of("chess", "depth=4,without=book", "human"), tick=0)
    app.until(lambda: (thought := app.screen.sitting.thoughts.get(0)) and thought.done)
    board, shown = app.screen.viewer.board, []
    picture = board.picture
    monkeypatch.setattr(board, "picture", lambda *args: shown.append(args[0]) or picture(*args))
    app.point(app.controls["thinking 1.1"].rect.center)
    expected = chess.Board()
    for move in app.screen.sitting.thoughts[0].latest.best.moves[:2]:
        expected.push(move)
    assert shown[-1].position.board.fen() == expected.fen()


def test_a_game_with_dice_ranks_the_plays(open_app):
    app = open_app(record_of("backgammon", "depth=2", "human", plies=plies("31")), tick=0)
    app.until(lambda: (thought := app.screen.sitting.thoughts.get(1)) and thought.done)
    lines = app.screen.sitting.thoughts[1].latest.finding.lines
    game, position = app.table.game, app.table.position
    assert len(lines) > 1
    assert {game.move_text(position, line.moves[0]) for line in lines} <= set(app.texts())
    assert app.shows("likely roll")


def test_a_hint_is_marked_and_space_plays_it(open_app):
    app = open_app(record_of("tictactoe", plies=plies("a1 a2 b1 b2")))
    app.press(pygame.K_h)
    app.until(lambda: (thought := app.screen.sitting.thoughts.get(4)) and thought.done)
    app.press(pygame.K_SPACE)
    (record,) = saved_games()
    assert (texts_of(record)[-1], record.helped, record.result) == ("c1", True, "1-0")


def test_a_premove_is_played_when_the_engine_has_moved(open_app):
    app = open_app(record_of("chess", "human", ENDLESS))
    app.move("a3")
    app.until(lambda: app.screen.sitting.thoughts)
    for point in clicks(app.screen.viewer.board, chess.Move.from_uci("h2h3")):
        app.click_at(point)
    app.press(pygame.K_SPACE)
    app.until(lambda: len(app.table.moves) > 1)
    assert texts_of(saved_games()[0])[2] == "h3"


def test_stepping_shows_earlier_positions_and_takes_no_moves_there(open_app):
    app = open_app(record_of("tictactoe", plies=plies("a1 b2 c3")))
    board, positions = app.screen.viewer.board, app.table.positions
    for key, ply in [
        (pygame.K_LEFT, 2),
        (pygame.K_HOME, 0),
        (pygame.K_LEFT, 0),
        (pygame.K_RIGHT, 1),
    ]:
        app.press(key)
        assert board.scene.position == positions[ply]
    app.click_at(clicks(board, 1)[0])
    assert app.table.positions == positions
    app.click("ply 2")
    assert board.scene.position == positions[2]
    app.press(pygame.K_END)
    assert board.scene.position == positions[3]


def test_a_long_move_list_draws_only_the_rows_in_view(open_app):
    app = open_app(long_game(1000))

    def listed():
        return [int(key.split()[1]) for key in app.controls if key.startswith("ply ")]

    assert listed()[-1] == 1000
    assert len(listed()) < 60
    app.press(pygame.K_HOME)
    assert listed()[0] == 1
    app.point(app.controls["moves"].rect.center)
    app.send(pygame.MOUSEWHEEL, precise_y=-2.0)
    app.frame()
    assert listed()[0] == 13


def test_the_wheel_steps_through_a_game_once_it_is_over(open_app):
    app = open_app(record_of("tictactoe", plies=plies("a1 a2 b1 b2")))
    for move, ply in ((None, 4), ("c1", 3)):
        if move:
            app.move(move)
        app.point(app.screen.viewer.board.rect.center)
        app.send(pygame.MOUSEWHEEL, precise_y=2.0)
        app.frame()
        assert app.screen.viewer.ply == ply


def test_the_side_that_is_ahead_in_material_shows_its_lead(open_app):
    app = open_app(record_of("chess", position="4k3/pp6/8/8/8/8/8/R3K3 w - - 0 1"))
    assert [text for text in app.texts() if text.startswith("+")] == ["+3"]


def test_only_the_tables_of_the_game_in_hand_are_mentioned(open_app):
    app = open_app(record_of("tictactoe"))
    app.shell.builder.progress = TableProgress("mancala", "16 stones", 0.5)
    assert not app.shows("Building")
    app.shell.play(record_of("mancala"))
    assert app.shows("Building endgame tables, 50%: 16 stones")


def test_resigning_asks_first(open_app):
    app = open_app(record_of("mancala", "human", "depth=1"))
    app.click("Resign", "Play on")
    assert app.table.outcome is None
    app.click("Resign", "Resign")
    assert app.shows("North wins by resignation")


def test_a_fallen_flag_ends_the_game_and_play_can_go_on_untimed(open_app):
    app = open_app(record_of("chess", plies=plies("e4 e5"), time_control=TimeControl(3)))
    app.until(lambda: app.table.outcome)
    assert app.shows("Black wins by timeout")
    app.click("Play on untimed")
    app.move("Nf3")
    (record,) = saved_games()
    assert (texts_of(record)[-1], record.outcome, record.time_control) == ("Nf3", None, None)


def test_the_pace_costs_an_engine_no_time(open_app):
    app = open_app(
        record_of("tictactoe", "depth=9", "depth=9", time_control=TimeControl(2)), tick=0
    )
    app.slide("Pace", 1.0)
    while app.table.outcome is None:
        app.tick = 0 if app.screen.sitting.thinking else 1
        app.frame()
    assert app.table.outcome.reason == "a full board"
    assert app.time > 30


def test_two_engines_pause_step_and_resume(open_app):
    app = open_app(record_of("mancala", "depth=2", "depth=2"), tick=0)
    app.press(pygame.K_SPACE)
    app.tick = 5
    for count in range(3):
        app.until(lambda: "Paused" in app.texts())
        for _ in range(5):
            app.frame()
        assert len(app.table.moves) == count
        app.click("Step")
        app.until(lambda count=count: len(app.table.moves) > count)
    app.click("Resume")
    app.until(lambda: app.table.outcome)


def test_an_engine_error_keeps_the_game_and_can_be_tried_again(open_app, monkeypatch):
    def fail(*args):
        raise RuntimeError("a kernel broke")

    with monkeypatch.context() as broken:
        broken.setattr(thinkers.SearchThinker, "think", fail)
        app = open_app(record_of("tictactoe", "human", "depth=2"))
        app.move("b2")
        app.until(lambda: app.shell.dialog)
    assert app.shows("a kernel broke")
    assert texts_of(saved_games()[0]) == ["b2"]
    app.click("Try again")
    wait_for_turn(app)
    assert len(app.table.moves) == 2


def test_a_disk_error_is_shown_and_play_goes_on(open_app, monkeypatch):
    def fail(*args):
        raise StorageError("the disk is full")

    app = open_app(record_of("tictactoe"))
    with monkeypatch.context() as broken:
        broken.setattr(Library, "save_over", fail)
        app.move("b2")
        assert app.shows("not being saved: the disk is full")
    app.move("a1")
    assert not app.shows("not being saved")
    assert texts_of(saved_games()[0]) == ["b2", "a1"]


def test_a_game_that_is_left_unsaved_is_saved_once_the_disk_allows(open_app, monkeypatch):
    def fail(*args):
        raise StorageError("the disk is full")

    monkeypatch.setattr("saves.autosave.RETRY_AFTER_ERROR_SECONDS", 0.01)
    app = open_app(record_of("tictactoe"))
    with monkeypatch.context() as broken:
        broken.setattr(Library, "save_over", fail)
        app.move("b2")
        app.click("Home")
    app.until(saved_games)
    assert texts_of(saved_games()[0]) == ["b2"]


def test_continue_restores_players_moves_and_clocks(open_app):
    app = open_app(record_of("chess", "depth=3", "human", time_control=TimeControl(300, 2)))
    app.move("e6")
    wait_for_turn(app)
    app.time += 100
    moves, left = app.table.moves, app.table.clock.left(Side.SECOND)
    app.close()

    app = open_app(tick=0)
    app.click("Continue")
    assert app.table.moves == moves
    assert app.table.players[Side.FIRST].limits == Limits(depth=3)
    assert app.table.clock.left(Side.SECOND) == left < 201
    app.tick = 0.5
    app.move("a6")
    assert len(saved_games()) == 1


def test_a_game_that_was_only_opened_does_not_displace_the_one_to_continue(open_app):
    app = open_app(record_of("tictactoe"))
    app.move("b2")
    app.press(pygame.K_ESCAPE)
    app.click("Chess", "Start")
    app.press(pygame.K_ESCAPE)
    assert isinstance(app.screen, HomeScreen)
    app.press(pygame.K_RETURN)
    assert app.table.game.name == "tictactoe"


@pytest.mark.parametrize("name", GAME_NAMES)
def test_an_idle_window_draws_nothing(open_app, name):
    app = open_app(record_of(name), tick=5)
    wait_for_turn(app)
    app.until(lambda: not app.frame())
    assert not any(app.frame() for _ in range(20))


def test_what_is_on_screen_never_lags_behind_a_fresh_drawing(open_app):
    app = open_app(record_of("chess", "human", "depth=8"), tick=5)
    actions = [
        lambda: app.move("e4"),
        lambda: app.point(app.controls["thinking 1.0"].rect.center),
        lambda: app.point(app.controls["ply 1"].rect.center),
        lambda: app.point((0, 0)),
        lambda: app.press(pygame.K_HOME),
        lambda: app.press(pygame.K_END),
        lambda: app.shell.change(theme="light"),
        lambda: app.press(pygame.K_z, COMMAND),
    ]
    for act in actions:
        act()
        wait_for_turn(app)
        app.until(lambda: not app.frame())
        shown = app.window.surface.get_buffer().raw
        app.texts()
        assert app.window.surface.get_buffer().raw == shown
