"""Levels, help and its absence, draws, dice and sounds, through window events."""

import time

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from engine.games import GAME_NAMES, load_game
from engine.games.backgammon.remarks import cube_advice
from engine.games.game import Outcome, Side
from engine.play.record import Ply, TimeControl
from gameui import sounds
from gameui.screens.rules import RULES
from gameui.sounds import Sound, Speaker
from saves.library import Library
from tests.window.driver import COMMAND
from tests.window.records import record_of
from tests.window.test_game import plies, saved_games, texts_of, wait_for_turn

WON, LOST = Outcome(Side.FIRST, "resignation"), Outcome(Side.SECOND, "resignation")


@pytest.fixture
def heard(monkeypatch):
    played = []
    monkeypatch.setattr(Speaker, "play", lambda _, sound: played.append(sound))
    return played


def test_a_newcomer_meets_level_one_and_a_chosen_level_is_remembered(open_app):
    app = open_app()
    app.click("Mancala", "Start")
    assert app.table.record.players == ("human", "level=1")
    app.click("Home", "Mancala", "Second level: 4", "Start", "Home", "Mancala", "Start")
    assert app.table.record.players == ("human", "level=4")
    assert app.shows("Plyboard · level 4")


@pytest.mark.parametrize(
    ("outcomes", "helped", "results", "suggested"),
    [
        ([WON], False, "won 1, drew 0, lost 0", 3),
        ([LOST, WON, WON], False, "won 2, drew 0, lost 1", 4),
        ([WON, WON], True, "won 2, drew 0, lost 0", 3),
        ([LOST, LOST], False, "won 0, drew 0, lost 2", 2),
    ],
)
def test_results_are_kept_and_suggest_a_level(open_app, outcomes, helped, results, suggested):
    record = record_of("chess", "human", "level=3", plies=plies("e4"), helped=helped)
    with Library() as library:
        for outcome in outcomes:
            library.save(replace(record, outcome=outcome))
    app = open_app()
    app.click("Chess", "Second level: 3")
    assert {f"You {results}", f"Suggested: {suggested}"} <= set(app.texts())


@pytest.mark.parametrize(("answer", "moves"), [("Take it back", 2), ("Play it", 4)])
def test_a_blunder_is_questioned_before_the_engine_answers(open_app, answer, moves):
    app = open_app(record_of("chess", "human", "depth=2", plies=plies("f3 e5")))
    app.click("Settings", "Warning of a blunder: On", "Close")
    app.move("g4")
    app.until(lambda: app.shell.dialog)
    assert app.shows("g4 looks like a blunder")
    assert app.shows("Qh4#")
    assert len(app.table.moves) == 3
    app.click(answer)
    wait_for_turn(app)
    assert len(app.table.moves) == moves
    assert saved_games()[0].helped


def test_a_sound_move_is_not_questioned(open_app):
    app = open_app(record_of("tictactoe", "human", "depth=9"))
    app.shell.change(warn_of_blunders=True)
    app.move("a1")
    wait_for_turn(app)
    assert (len(app.table.moves), app.table.record.helped) == (2, False)


def test_a_strict_game_gives_no_help_until_it_is_over(open_app):
    app = open_app()
    app.shell.change(warn_of_blunders=True)
    app.click("Tic-tac-toe", "Help: Strict: no help", "Second level: 3", "Start")
    app.move("b1")
    wait_for_turn(app)
    for key, mod in ((pygame.K_h, 0), (pygame.K_z, COMMAND), (pygame.K_o, 0), (pygame.K_l, 0)):
        app.press(key, mod)
    assert (len(app.table.moves), app.table.record.helped) == (2, False)
    assert not {"Hint", "Take back", "Lab"} & app.controls.keys()
    assert not app.shows("Nodes")
    assert not app.screen.viewer.board.scene.outcomes
    app.click("Resign", "Resign")
    assert app.shows("Nodes")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "Drawn by agreement"),
        ("r3k3/8/8/8/8/8/8/4K3 w - - 0 1", "Black declines"),
        (None, "Black declines"),
    ],
)
def test_the_engine_takes_a_draw_only_when_it_suits_it(open_app, position, words):
    app = open_app(record_of("chess", "human", "level=1", position))
    app.click("Offer a draw")
    app.tick = 0
    wait_for_turn(app)
    assert app.shows(words)
    assert "Offer a draw" not in app.controls


def test_two_people_agree_a_draw(open_app):
    app = open_app(record_of("mancala", plies=plies("1")))
    app.click("Offer a draw", "Decline")
    assert app.table.outcome is None
    app.click("Offer a draw", "Accept")
    assert saved_games()[0].outcome == Outcome(None, "agreement")


def test_repetition_draws_on_the_third_occurrence_and_says_so(open_app):
    app = open_app(record_of("chess", plies=plies("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")))
    assert app.table.outcome is None
    app.move("Ng8")
    assert app.shows("repetition")


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_rules_fit_the_smallest_window(open_app, name):
    app = open_app(record_of(name))
    app.click("Rules")
    assert all(app.shows(words) for _, words in RULES[name])
    line = app.shell.ui.theme.font().get_linesize()
    assert app.controls["dialog"].rect.height < app.window.size[1] - 2 * line


def test_typed_dice_are_asked_for_on_both_sides_and_kept(open_app):
    def enter(*keys):
        app.until(lambda: "Use dice" in app.texts())
        for key in (*keys, pygame.K_RETURN):
            app.press(key)

    app = open_app()
    app.click("Backgammon", "Dice: Typed-in dice", "Start")
    enter(pygame.K_3, pygame.K_3)
    assert app.shows("never a double")
    app.click("Close")
    enter(pygame.K_6, pygame.K_3, pygame.K_1)
    app.move("8/5 6/5")
    enter(pygame.K_6, pygame.K_6)
    app.until(lambda: len(app.table.moves) == 4)
    app.close()

    app = open_app()
    app.click("Continue")
    app.until(lambda: "Use dice" in app.texts())
    app.click("2", "5", "Use dice")
    assert texts_of(saved_games()[0])[::2] == ["31", "66", "52"]


def test_the_seed_and_the_count_of_each_face_are_shown(open_app):
    moves = (Ply("31"), Ply("8/5 6/5"), Ply("66"))
    app = open_app(record_of("backgammon", plies=moves, dice_seed=4711))
    app.click("Dice")
    assert app.shows("4711")
    assert app.shows("White 1 0 1 0 1 0 0 0 Black 1 1 0 0 0 0 0 2")
    assert app.shows("0.2 0.7")


def test_a_hint_before_the_roll_gives_chances_and_cube_advice(open_app):
    moves = (Ply("31"), Ply("8/5 6/5"))
    app = open_app(record_of("backgammon", rules="money", plies=moves))
    app.click("Hint")
    app.until(lambda: (thought := app.screen.sitting.thoughts.get(2)) and thought.done)
    assert {"Wins (gammons)", "Black’s cube", "No double, take"} <= set(app.texts())
    app.press(pygame.K_SPACE)
    assert app.table.position.dice


@pytest.mark.parametrize(
    ("kept", "taken", "advice"),
    [
        (0.4, 0.3, "No double, take"),
        (0.7, 0.9, "Double, take"),
        (0.9, 1.3, "Double, pass"),
        (1.2, 2.0, "Too good to double, pass"),
    ],
)
def test_cube_advice(kept, taken, advice):
    assert cube_advice({"no_double": kept, "double_take": taken, "double_pass": 1}) == advice


def test_resigning_one_game_leaves_the_match_to_go_on(open_app):
    app = open_app(record_of("backgammon", rules="match-3", plies=plies("31")))
    app.click("Resign", "Resign")
    assert (app.table.position.score, app.table.outcome) == ((0, 1), None)
    app.press(pygame.K_RETURN)
    app.click("Resign", "Resign the match")
    assert saved_games()[0].outcome


def test_the_next_game_of_a_match_waits_for_the_person_and_costs_no_time(open_app, heard):
    moves = tuple(map(Ply, ["13", "8/5 6/5", "64", "24/14", "double"]))
    fields = {"rules": "match-5", "plies": moves, "time_control": TimeControl(60)}
    app = open_app(record_of("backgammon", "human", "level=1", **fields))
    app.move("pass")
    app.tick = 100
    for _ in range(5):
        app.frame()
    assert (len(app.table.moves), app.table.outcome, heard) == (6, None, [Sound.END])
    assert {"Black wins 1 point · 0–1", "Next game"} <= set(app.texts())
    assert "Hint" not in app.controls
    app.tick = 0
    app.press(pygame.K_RETURN)
    assert app.table.position.dice
    assert [text for text in app.texts() if text.endswith(".")][-3:] == ["2.", "3.", "1."]


def test_a_person_can_give_a_name_and_a_level_is_named_in_words(open_app):
    app = open_app()
    app.click("Tic-tac-toe", "First name")
    app.type("X, the first=1 ")
    app.click("Start")
    app.move("b2")
    assert saved_games()[0].names[0] == "X, the first=1"
    app.press(pygame.K_l, COMMAND)
    assert app.shows("X, the first=1 v Plyboard · level 1")
    app.click("Home", "Tic-tac-toe")
    assert app.shows("X, the first=1")


def test_moves_captures_checks_and_the_end_have_their_sounds_unless_muted(open_app, heard):
    app = open_app(record_of("chess", plies=plies("e4")))
    for move in ("d5", "exd5", "a5", "Bb5+"):
        app.move(move)
    app.press(pygame.K_m)
    app.move("c6")
    app.press(pygame.K_m)
    app.click("Resign", "Resign")
    assert heard == [Sound.MOVE, Sound.CAPTURE, Sound.MOVE, Sound.CHECK, Sound.END]


def test_low_time_sounds_once(open_app, heard):
    app = open_app(record_of("chess", plies=plies("e4 e5"), time_control=TimeControl(8)))
    app.until(lambda: app.table.outcome)
    assert heard == [Sound.LOW_TIME, Sound.END]


@pytest.mark.parametrize("sound", Sound, ids=lambda sound: sound.name)
def test_a_sound_is_audible_and_starts_and_ends_without_a_click(sound):
    wave = np.abs(np.frombuffer(sounds.samples(sound), np.int16))
    assert 8_000 < wave.max() < 20_000
    assert max(wave[0], *wave[-50:]) < 50


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_the_audio_device_is_open_only_while_it_is_used(monkeypatch):
    monkeypatch.setattr(sounds, "IDLE_SECONDS", 0.3)
    speaker = Speaker()
    for _ in range(2):
        assert not pygame.mixer.get_init()
        speaker.play(Sound.MOVE)
        eventually(pygame.mixer.get_init)
        eventually(lambda: not pygame.mixer.get_init())
    speaker.close()


@pytest.mark.filterwarnings("error")
def test_no_audio_device_is_no_error(open_app, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    app = open_app(record_of("tictactoe"))
    for move in ("a1", "b2"):
        app.move(move)
    assert (len(app.table.moves), app.shell.dialog) == (2, None)
    assert not pygame.mixer.get_init()


def test_reduced_motion_shows_a_move_at_once(open_app):
    app = open_app(record_of("mancala"), tick=0)
    app.move("1")
    assert app.screen.viewer.board.animating
    app.time += 60
    app.click("Settings", "Motion: Reduced", "Close")
    app.move("6")
    assert not app.screen.viewer.board.animating


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_whole_game_by_keyboard_alone(open_app, name):
    app = open_app(record_of(name, "human", "level=3", dice_seed=1), tick=2)
    app.shell.change(animate=False)
    while app.table.outcome is None:
        wait_for_turn(app)
        count = len(app.table.moves)
        for key in (pygame.K_DOWN, pygame.K_RETURN) * 30:
            if len(app.table.moves) == count:
                app.press(key)
        assert app.table.outcome or len(app.table.moves) > count
    assert load_game(name).outcome(app.table.positions)
