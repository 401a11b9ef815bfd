import pytest

from gameui.boards.tictactoe.art import CHALK
from gameui.boards.view import Play
from tests.boards.table import Table


@pytest.mark.parametrize(
    ("keys", "square"),
    [("1", "a1"), ("KP_7", "a3"), ("6", "c2"), ("w w w a RETURN", "a3"), ("UP RETURN", "c1")],
)
def test_keys_name_the_squares(keys, square):
    table = Table("tictactoe")
    assert table.keys(keys) == [Play(table.move(square))]


def test_a1_is_at_the_bottom_left():
    table = Table("tictactoe")
    board = table.view.rect
    assert table.click((board.left + 100, board.bottom - 100)) == [Play(table.move("a1"))]


def test_a_taken_square_neither_previews_nor_plays():
    table = Table("tictactoe", moves="b2")
    before = table.pixels()
    assert table.click(table.view.rect.center) + table.keys("5") == []
    assert table.pixels() == before
    table.point(table.view.area(0).center)
    assert table.pixels() != before


@pytest.mark.parametrize(
    ("text", "struck"),
    [
        ("xxx/oo./...", {0, 1, 2}),
        ("xxo/x.o/..o", {2, 5, 8}),
        ("o.x/.x./xo.", {2, 4, 6}),
        ("xox/xoo/oxx", set()),
    ],
)
def test_only_a_winning_line_is_struck_through(text, struck):
    table = Table("tictactoe", text)
    surface, area = table.draw(), table.view.area
    assert {each for each in range(9) if surface.get_at(area(each).center)[:3] == CHALK} == struck
