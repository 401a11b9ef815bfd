"""Numbers, score sheets and layouts, without a window."""

import pytest
from pygame import Rect

from engine.games import GAME_NAMES, load_game
from engine.play.record import Ply, replay_line
from gameui import wording
from gameui.boards import load_view
from gameui.playing.sheet import Sheet
from gameui.screens.arrangement import arrange
from gameui.screens.showcase import note
from gameui.theme import DARK, Theme
from gameui.widgets.ui import Ui


@pytest.mark.parametrize(
    ("number", "text"),
    [(0, "0"), (999, "999"), (1000, "1k"), (12_345, "12.3k"), (999_600, "1M"), (4_561e6, "4.56G")],
)
def test_counts_have_three_figures(number, text):
    assert wording.count(number) == text


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(0, "0:00.0"), (9.99, "0:09.9"), (10, "0:10"), (599.9, "9:59"), (3725, "1:02:05")],
)
def test_a_clock_never_shows_more_than_is_left(seconds, text):
    assert wording.clock_time(seconds) == text


@pytest.mark.parametrize(
    ("name", "start", "moves", "rows"),
    [
        ("chess", "4k3/p7/8/8/8/8/P7/4K3 b - - 0 40", "a6,a3", [(40, "", "a6"), (41, "a3", "")]),
        ("mancala", None, "3,6,2,1,5", [(1, "3 6", "2 1"), (2, "5", "")]),
        ("backgammon", None, "13,8/5 6/5,64", [(1, "", "13 8/5 6/5"), (2, "64", "")]),
    ],
)
def test_a_row_of_the_sheet_is_a_turn_of_each_side(name, start, moves, rows):
    game, texts = load_game(name), moves.split(",")
    line = replay_line(game, game.position(start), map(Ply, texts))
    sheet = Sheet(game, line.positions, line.moves, texts)
    assert rows == [
        (row.number, *(" ".join(entry.text for entry in cell) for cell in row.cells))
        for row in sheet.rows
    ]


@pytest.mark.parametrize("name", GAME_NAMES)
@pytest.mark.parametrize("size", [(900, 600), (900, 1400), (1280, 800), (3440, 600), (2560, 1440)])
def test_the_parts_of_a_game_screen_fit_and_do_not_overlap(name, size):
    ui, room = Ui(), Rect((0, 0), size)
    ui.theme = Theme.for_window(DARK, size)
    places = arrange(ui, room.copy(), load_view(name).aspect, wants_shelf=True)
    parts = [places.board, places.bar, *places.plates, places.side, *filter(None, [places.shelf])]
    assert all(part and room.contains(part) for part in parts)
    assert all(len(part.collidelistall(parts)) == 1 for part in parts)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_rule_set_and_evaluation_is_explained(name):
    game = load_game(name)
    assert [each for each in game.rule_sets + game.evaluations if not note(name, each)] == []


@pytest.mark.parametrize(
    ("message", "text"),
    [("no king", "No king."), ("Gone.", "Gone."), ("is it full?", "Is it full?")],
)
def test_a_message_ends_in_one_mark(message, text):
    assert wording.sentence(message) == text
