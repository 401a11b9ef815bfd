"""The Lab, used by window events."""

from itertools import combinations
from unittest import mock

import pygame
import pytest

from engine.games import GAME_NAMES
from engine.lab.lessons import LESSONS
from engine.play.players import parse_player
from engine.play.record import Ply
from gameui import paint
from gameui.lab import learn_view
from gameui.lab.why_view import MARK_COLOURS
from gameui.screens.game import GameScreen
from gameui.screens.watch import WatchScreen
from gameui.window import SMALLEST
from tests.boards.clicks import clicks
from tests.lab.using import open_lab, settle
from tests.window.conftest import compiled, open_app  # noqa: F401
from tests.window.driver import COMMAND
from tests.window.records import record_of


@pytest.fixture
def app(open_app):  # noqa: F811
    return open_app()


def test_the_lab_opens_from_home_and_from_a_game_with_its_position(app):
    app.click("Lab")
    assert app.shows("Why this score")
    app.shell.play(record_of("tictactoe", position="x../.o./..."))
    app.frame()
    app.click("Lab")
    settle(app)
    assert app.screen.desk.game.encode(app.screen.view.canvas.tree.history[-1]) == "x../.o./..."


def test_the_lab_counts_as_help_and_is_closed_to_a_strict_game(app):
    app.shell.play(record_of("tictactoe", strict=True))
    app.press(pygame.K_l)
    assert isinstance(app.screen, GameScreen)
    app.shell.play(record_of("tictactoe", plies=(Ply("b2"),)))
    app.press(pygame.K_l)
    assert not isinstance(app.screen, GameScreen)
    assert app.shell.library.latest_unfinished().helped


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_move_on_the_board_is_searched_and_can_be_stepped_through(app, name):
    view = open_lab(app, name)
    desk = app.screen.desk
    move = desk.game.legal_moves(desk.position)[0]
    expected = desk.game.after(desk.position, move)
    for point in clicks(desk.board, move):
        app.click_at(point)
    settle(app)
    assert view.canvas.tree.history[-1] == expected
    app.press(pygame.K_HOME)
    assert app.shows("is MAX")
    app.press(pygame.K_SPACE)
    app.until(lambda: view.canvas.step >= 3)
    app.press(pygame.K_LEFT)
    paused = view.canvas.step
    for _ in range(5):
        app.frame()
    assert view.canvas.step == paused


def test_a_click_unfolds_a_node_and_exports_hold_what_is_unfolded(app, tmp_path):
    canvas = open_lab(app, "chess").canvas
    (best,) = canvas.tree.best_line.intersection(canvas.tree.root.children)
    assert len(canvas.layout.places) == 1 + 20 + 20
    app.click_at(canvas.pixel_of(best))
    assert len(canvas.layout.places) == 1 + 20
    app.press(pygame.K_u)
    for name in ("tree.dot", "tree.png", "tree.doc"):
        app.click("Export as PNG or DOT")
        app.until(lambda: app.shell.dialog)
        app.press(pygame.K_a, COMMAND)
        app.type(str(tmp_path / name))
        app.press(pygame.K_RETURN)
        app.until(lambda name=name: (tmp_path / name).exists() or app.shell.dialog)
    assert app.shows("saved as .png or .dot")
    assert (tmp_path / "tree.dot").read_text().count(" -> ") == canvas.tree.size - 1
    assert pygame.image.load(tmp_path / "tree.png").height > 1000


def test_a_picture_is_drawn_over_many_frames_and_outlasts_its_view(app, tmp_path):
    view, path = open_lab(app, "chess"), tmp_path / "tree.png"
    view.take_up([parse_player("depth=3,only=minimax")])
    settle(app)
    app.press(pygame.K_u)
    app.screen.desk.exporter.save(view.canvas, path)
    app.frame()
    assert app.shows("Drawing tree.png")
    app.click("View: Lessons")
    app.until(lambda: path.exists() and not app.shell.errands.statuses)
    assert app.shows("only the tree’s shape")
    image = pygame.image.load(path)
    leaves = (image.width * 5 // 6, image.height - 20)
    assert image.width > 400
    assert image.get_at(leaves) != image.get_at((1, leaves[1]))


def test_a_pasted_position_is_taken_and_a_bad_one_changes_nothing(app):
    open_lab(app, "tictactoe")
    for text in (" X../.o./...\n", "xxx/xxx/xxx"):
        pygame.scrap.put_text(text)
        app.press(pygame.K_v, COMMAND)
        assert app.screen.desk.game.encode(app.screen.desk.position) == "x../.o./..."
    assert app.shows("X moves first")


def test_a_search_without_end_can_be_stopped(app):
    open_lab(app, "chess")
    app.slide("Depth", 1)
    app.click("Search: Minimax")
    app.until(lambda: "Stop" in app.controls)
    app.click("Stop")
    app.until(lambda: app.shows("Stopped."))


def test_a_switch_changes_one_side_and_the_two_then_play(app):
    view = open_lab(app, "tictactoe", "Compare")
    minimax, pruned = (side.reports[-1].nodes for side in view.measurements)
    assert minimax == 1 + 9 + 72 + 504 + 3024 + 15120 + 54720 > pruned
    app.click("A switches", "alpha-beta", "ordering", "Close")
    settle(app)
    assert view.measurements[0].reports[-1].nodes == pruned
    app.click("Play A against B")
    assert isinstance(app.screen, WatchScreen)


def test_why_this_score_names_the_terms(app):
    open_lab(app, "tictactoe", "Why this score", ".o./.x./...")
    assert {"Open lines with one mark", "+2"} <= set(app.texts())


@pytest.mark.parametrize("size", [SMALLEST, (1280, 800)])
@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("mancala", None),
        ("chess", None),
        ("backgammon", "XGID=aAbAaAaAaAaAaAaAaBaAaAaBbA:0:0:1:31:0:0:0:0:10"),
        ("backgammon", "XGID=-BBAAAAAAAAABbaaaaaaaaabb-:0:0:1:31:0:0:0:0:10"),
    ],
)
def test_no_mark_of_a_score_covers_another(app, name, position, size):
    app.resize(size)
    open_lab(app, name, "Why this score", position)
    with mock.patch.object(paint, "box", wraps=paint.box) as boxes:
        app.texts()
    drawn = [call.args[1:3] for call in boxes.call_args_list]
    board = app.screen.desk.board.rect
    marks = [rect for rect, fill in drawn if fill[:3] in MARK_COLOURS and board.colliderect(rect)]
    assert len(marks) >= 10
    assert not any(one.colliderect(other) for one, other in combinations(marks, 2))


def test_a_term_with_many_weights_unfolds_into_parts_with_one_each(app):
    open_lab(app, "chess", "Why this score", "4k3/8/8/8/8/8/P7/R3K3 w - - 0 1")
    app.click("Evaluation: Classical")
    settle(app)
    assert "Rook on a1 or h1" not in app.texts()
    assert "3 weights" in app.texts()
    app.click("piece squares")
    assert {"Rook on a1 or h1", "Pawn on a2 or h2", "King on d1 or e1"} <= set(app.texts())


def test_what_was_learned_can_be_played(app):
    view = open_lab(app, "tictactoe", "Learn")
    app.click("Start")
    app.until(lambda: len(view.schooling.milestones) >= 2)
    app.click("Play against it")
    assert isinstance(app.screen, GameScreen)
    assert not view.schooling.running
    assert app.table.players[1].options.weights == view.schooling.milestones[-1].options.weights


def test_a_network_learns_from_nothing_and_plays_on_once_the_lab_is_closed(app, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # As `main` does.
    monkeypatch.setattr(learn_view, "new_seed", lambda: 0)
    view = open_lab(app, "backgammon", "Learn")
    app.click("Start")
    app.until(lambda: len(view.schooling.milestones) >= 12)
    view.schooling.stop()
    first, *_, last = view.schooling.milestones
    assert last.results["its untrained self"] >= 0.65
    assert last.curves["equity error"] < first.curves["equity error"]
    assert app.shows("against the simple evaluation")
    learned = view.schooling.milestones[-1].options.network.read_bytes()
    app.click("Play against it")
    assert not view.schooling.milestones[-1].options.network.exists()
    while len(app.table.moves) < 4:
        app.until(lambda: (scene := app.screen.viewer.board.scene).legal or scene.may_roll)
        if app.screen.viewer.board.scene.may_roll:
            app.press(pygame.K_SPACE)
        else:
            app.move(app.screen.viewer.board.scene.legal[0])
    app.shell.go_home()
    app.shell.play(app.shell.library.load(app.shell.library.latest_unfinished().id))
    assert app.table.players[1].options.network.read_bytes() == learned


def test_every_trial_of_every_lesson_shows_all_its_words(app):
    open_lab(app, "chess", "Lessons")
    app.click(LESSONS[0].title)
    for lesson in LESSONS:
        assert app.screen.lesson[0] is lesson
        for number, trial in enumerate(lesson.trials):
            app.screen.open_lesson(lesson, number)
            assert {lesson.idea.split()[-1], trial.note.split()[-1]} <= {
                words.split()[-1] for words in app.texts() if 0 < len(words) < 70
            }
        if lesson is not LESSONS[-1]:
            app.click("Next lesson")
