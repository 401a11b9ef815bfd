"""Analysis and review, by window events."""

import io
import random
import re

import chess.pgn
import pygame
import pytest
from msgspec.structs import replace

from engine.games import GAME_NAMES, load_game
from engine.games.game import Outcome, Side
from engine.play.grading import ERRORS
from engine.play.record import Ply, replay
from engine.search.control import Control
from gameui import paint
from gameui.panels import grades
from gameui.panels.tree import TreePanel
from gameui.study.analyst import ALONE_SECONDS, DEEPER_SECONDS
from gameui.study.coach import Verdict
from gameui.study.tree import Tree
from gameui.theme import WHITE
from gameui.widgets.ui import Ui
from saves.files import game_text, read_text
from saves.rows import row_from
from tests.window.driver import COMMAND
from tests.window.records import long_game, random_game, record_of

NOTED = "{Intro} 1. e4 {First} e5 (1... c5 $5 2. Nf3 (2. c3 d5) 2... d6) (1... e6) 2. Nf3 1-0"


def ended(name, moves, **fields):
    plies = tuple(map(Ply, moves.split(",")))
    return replace(
        record_of(name, plies=plies, **fields), outcome=Outcome(Side.FIRST, "resignation")
    )


@pytest.fixture
def study(open_app):
    def start(record, button="Open"):
        app = open_app()
        app.shell.library.add_imported([row_from(record)])
        app.click("Library", button)
        return app

    return start


def kept(app):
    (entry,) = app.shell.library.search()
    return app.shell.library.load(entry.id)


def pgn_moves(record):
    """As another program reads them."""
    game = chess.pgn.read_game(io.StringIO(game_text(record)))
    return game.accept(chess.pgn.StringExporter(headers=False, columns=None))


def click_word(app, text):
    app.click(next(key for key in app.controls if key.startswith("line ") and text in key))


def reviewed(app):
    app.until(lambda: app.screen.reviewing.coach.review)
    return app


def test_comments_and_variations_show_and_lead_to_their_positions(study):
    app = study(read_text(NOTED).records[0])
    assert {"Intro", "First", "1… c5!?", "2. c3", "1… e6"} <= set(app.texts())
    click_word(app, "d5")
    fen = "rnbqkbnr/pp2pppp/8/2pp4/4P3/2P5/PP1P1PPP/RNBQKBNR w KQkq - 0 3"
    assert app.screen.viewer.board.scene.position.board.fen() == fen
    app.press(pygame.K_v)
    assert app.screen.book.node.ply.move == "Nf3"


def test_changes_are_kept_at_once_and_undone_in_turn(study):
    record = read_text(NOTED).records[0]
    app = study(record)
    click_word(app, "e6")
    app.move("d4")
    app.press(pygame.K_c)
    app.type("French")
    app.press(pygame.K_RETURN)
    click_word(app, "c3")
    app.click("Promote the variation")
    click_word(app, "d6")
    app.press(pygame.K_DELETE)
    wanted = "( 1... c5 $5 2. c3 ( 2. Nf3 ) 2... d5 ) ( 1... e6 2. d4 { French } ) 2. Nf3 1-0"
    assert pgn_moves(kept(app)).endswith(wanted)
    assert app.shell.library.search()[0].imported
    for _ in range(4):
        app.press(pygame.K_z, COMMAND)
    assert kept(app) == record


def test_a_played_game_keeps_its_moves_and_a_sequel_comes_back(study):
    app = study(ended("chess", "e4,e5"))
    app.press(pygame.K_END)
    app.press(pygame.K_DELETE)
    app.move("Nf3")
    app.move("Nc6")
    assert pgn_moves(kept(app)) == "1. e4 e5 ( 1... e5 2. Nf3 Nc6 ) 1-0"
    app.click("Back", "Open")
    assert "2. Nf3" in app.texts() and Tree(kept(app)).record() == kept(app)


def test_an_imported_game_with_no_result_keeps_its_moves_too(study):
    app = study(read_text('[White "Asker"]\n\n1. e4 e5 *').records[0])
    app.point((100, 300))
    for _ in range(4):
        app.send(pygame.MOUSEWHEEL, precise_y=-0.5)
    app.press(pygame.K_DELETE)
    assert app.screen.book.ply == 2 and pgn_moves(kept(app)) == "1. e4 e5 *"


def test_a_tree_gives_back_the_record_that_it_grew_from():
    nested = (
        "1. e4 (1. d4 {a} d5 (1... Nf6 2. c4 (2. Nf3 $1)) 2. c4) ({b} 1. c4) e5 {[%clk 0:01:00]} *"
    )
    for text in (NOTED, nested):
        record = read_text(text).records[0]
        assert Tree(record).record() == record


def test_an_untouched_comment_stays_whole(study):
    words = "two\nlines " + "long " * 1000
    app = study(replace(ended("mancala", "3"), comment=words))
    app.click("Comment", "Words", "Save")
    assert kept(app).comment == words


@pytest.mark.parametrize("name", GAME_NAMES)
def test_lines_are_previewed_and_a_click_plays_them(open_app, name):
    app = open_app(tick=0)
    app.shell.change(last_game=name)
    app.click("Analysis", "Lines: 2")
    if load_game(name).has_dice:
        app.click("Set dice", "31")
    analyst = app.screen.analyst
    app.until(lambda: "analysis 2.0" in app.controls and analyst.thought.latest.depth > 1)
    app.time += ALONE_SECONDS + 1
    app.until(lambda: analyst.thought.done)
    assert "analysis 3.0" not in app.controls
    before, word = app.window.surface.copy(), app.controls["analysis 2.0"].rect
    app.point(word.center)
    below = pygame.Rect(word.left, word.bottom + 70, 150, 60)
    assert pygame.image.tobytes(before.subsurface(below), "RGB") != pygame.image.tobytes(
        app.window.surface.subsurface(below), "RGB"
    )
    second = analyst.thought.latest.finding.lines[1].moves[0]
    app.click("analysis 2.0")
    assert replay(kept(app)).moves[-1] == second


def test_the_search_goes_on_while_someone_is_there_and_rests_when_left_alone(open_app):
    app = open_app(tick=0)
    app.click("Analysis")
    analyst = app.screen.analyst
    app.until(lambda: analyst.thought)
    for step in range(3):
        app.time += ALONE_SECONDS - 1
        app.point((5, step))
    assert not analyst.resting
    app.time += ALONE_SECONDS + 1
    app.until(lambda: analyst.thought.done)
    assert not app.frame()
    app.click("Go deeper")
    app.time += DEEPER_SECONDS - 1
    app.frame()
    assert not analyst.thought.done
    app.time += 2
    app.until(lambda: analyst.thought.done)
    assert app.shell.library.count() == 0


def test_play_from_here_keeps_the_position_and_the_rules(study):
    app = study(ended("mancala", "3,6,2", rules="empty-capture"))
    app.press(pygame.K_RIGHT)
    position = app.screen.book.node.position
    app.click("Play from here", "Start")
    assert app.table.positions[0] == position and position.empty_capture


def test_a_pasted_position_is_analysed_and_a_bad_one_changes_nothing(study, clipboard):
    app = study(ended("chess", "e4"))
    clipboard.append("8/8/8/8/8/8/8/K7 w - - 0 1")
    app.press(pygame.K_v, COMMAND)
    assert app.shows("Black has no king")
    app.click("Close")
    clipboard.append("  x../.o./... \n")
    app.press(pygame.K_v, COMMAND)
    app.press(pygame.K_c, COMMAND)
    assert clipboard[-1] == "x../.o./..."


def test_analysis_is_help_in_a_game_that_goes_on(study):
    app = study(record_of("chess", plies=(Ply("e4"),)))
    assert kept(app).helped
    app.shell.library.save(record_of("chess", plies=(Ply("d4"),), strict=True))
    app.click("Back")
    app.press(pygame.K_HOME)
    app.click("Open")
    assert app.shows("A strict game can be analysed once it is over")


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_game_is_reviewed_after_it_ends(open_app, name):
    app = open_app(replace(random_game(name, 4), outcome=None))
    app.until(lambda: app.screen.sitting.person_to_act)
    app.click("Resign", "Resign", "Review")
    reviewed(app)
    assert app.shows("Accuracy") and app.shows("Luck") == load_game(name).has_dice
    app.slide("graph", 1)
    assert app.screen.book.ply == len(kept(app).plies)


def test_a_blunder_is_named_with_the_better_move_and_tried_again(study):
    record = ended("chess", "e4,e5,Qh5,Nc6,Bc4,Nf6,Qh3")
    app = reviewed(study(record, "Review"))
    app.click("First: blunder")
    assert app.shows("4. Qh3 is a blunder") and app.shows("Best was Qxf7#")
    assert app.screen.viewer.board.scene.marked.move.uci() == "h5f7"
    app.click("Try it again")
    assert not app.shows("Qxf7") and app.screen.viewer.board.scene.marked is None
    app.move("Qh3")
    assert app.shows("is what was played")
    app.click("Try again")
    app.move("a3")
    app.until(lambda: app.screen.reviewing.trial.verdict is not Verdict.JUDGING)
    assert app.shows("4. a3 is a blunder")
    app.press(pygame.K_g)
    app.move("Qxf7#")
    assert app.shows("is the best move") and kept(app) == record
    app.click("Stop", "Share", "Write the review into the game")
    assert "$4" in pgn_moves(kept(app)) and "( 4. Qxf7# )" in pgn_moves(kept(app))


def test_another_move_that_is_as_good_counts(study):
    app = reviewed(study(ended("tictactoe", "b2,a2"), "Review"))
    app.click("Next error", "Try it again")
    suggested = app.screen.reviewing.trial.step.better[0]
    app.move("a1" if suggested != "a1" else "c3")
    app.until(lambda: app.shows("is the best move"))


def test_a_missed_double_can_be_tried_again(study):
    # Two checkers each, and White's roll bears both off 26 times in 36.
    race = "XGID=--A--A------------------b-:0:0:1:00:0:0:0:0:10"
    app = reviewed(study(ended("backgammon", "21,5/2", position=race, rules="money"), "Review"))
    app.click("Next error")
    assert app.shows("Best was double")
    app.click("Try it again")
    app.press(pygame.K_RETURN)
    assert app.shows("is what was played")
    app.press(pygame.K_g)
    app.move("double")
    assert app.shows("is the best move")


def test_a_review_shows_progress_and_can_be_cancelled(study):
    app = study(replace(long_game(200), outcome=Outcome(None, "")), "Review")
    coach = app.screen.reviewing.coach
    app.until(lambda: coach.steps)
    assert app.shows("of 200")
    app.click("Cancel the review")
    assert not coach.wanted and "Review the game" in app.controls


def test_a_new_move_voids_the_review_of_an_analysis(open_app):
    app = open_app()
    app.click("Analysis", "New analysis", "Tic-tac-toe")
    app.move("b2")
    app.click("Tab: Review")
    reviewed(app).move("a2")
    assert not app.screen.reviewing.coach.steps and not app.shows("Accuracy")


def test_each_position_shows_the_clocks_as_they_stood(study):
    text = (
        '[TimeControl "300"]\n\n1. e4 {[%clk 0:04:58]} e5 {[%clk 0:04:41]} 2. d4 {[%clk 0:03:07]} *'
    )
    app, shown = study(read_text(text).records[0]), []
    for _ in range(4):
        shown.append([text for text in app.texts() if re.fullmatch(r"\d:\d\d", text)])
        app.press(pygame.K_RIGHT)
    assert shown == [["5:00", "5:00"], ["4:58", "5:00"], ["4:58", "4:41"], ["3:07", "4:41"]]


def test_after_any_changes_the_list_and_the_record_are_those_of_a_fresh_opening(study):
    app, chance = study(read_text(NOTED).records[0]), random.Random(1)
    book = app.screen.book
    changes = [book.remove, book.promote, book.undo, lambda: book.comment(str(chance.random()))]
    changes += [lambda: book.play(chance.sample(book.legal_moves, 1))] * 4
    for _ in range(60):
        node = book.tree.root
        while node.children and chance.random() < 0.85:
            node = chance.choice(node.children)
        book.visit(node)
        chance.choice(changes)()
        app.frame()
        fresh = TreePanel()
        fresh._lay_out(app.shell.ui, app.controls["moves"].rect.width, book)
        assert app.screen._moves._lines == fresh._lines
        book.tree._written.clear()
        assert book.tree.record() == kept(app)


@pytest.mark.parametrize("button", ["Open", "Review"])
def test_an_error_in_the_search_is_shown_and_the_game_is_kept(study, monkeypatch, button):
    def fail(*args):
        raise RuntimeError("a kernel broke")

    monkeypatch.setattr(Control, "start_clock", fail)
    record = ended("chess", "a3,a6")
    app = study(record, button)
    app.until(lambda: app.shows("a kernel broke"))
    assert kept(app) == record


def test_the_errors_differ_in_shape_as_well_as_colour():
    def outline(grade):
        ui = Ui()
        ui.surface = paint.blank((40, 40))
        grades.shape(ui, (20, 20), grade, 15, WHITE)
        return pygame.image.tobytes(ui.surface, "RGBA")

    assert len(set(map(outline, ERRORS))) == len(ERRORS)
