import chess
import pygame
import pytest
from chess import A1, A3, A8, B1, C1, C3, D5, D8, E1, E2, E4, E5, E7, F1, F3, G1, H1

from engine.games.game import Outcome, Side
from gameui.boards.view import Play
from tests.boards.table import Table

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTION = "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
RIGHT = pygame.BUTTON_RIGHT


class ChessTable(Table):
    def __init__(self, *args, **look):
        super().__init__("chess", *args, **look)

    def at(self, square):
        return self.view.squares.centre(square)

    def tap(self, *squares):
        return self.click(*map(self.at, squares))

    def square_pixels(self, square):
        return self.pixels(self.view.squares.area(square))

    def changed_by(self, action):
        """The squares that look different after an action."""

        def looks():
            surface = self.draw()
            areas = map(self.view.squares.area, chess.SQUARES)
            return [pygame.image.tobytes(surface.subsurface(area), "RGB") for area in areas]

        before = looks()
        action()
        return {square for square, look in enumerate(looks()) if look != before[square]}


def played(uci):
    return [Play(chess.Move.from_uci(uci))]


@pytest.mark.parametrize(("flipped", "corner"), [(False, "bottomleft"), (True, "topright")])
def test_a1_is_dark_and_at_whites_left_hand(flipped, corner):
    table = ChessTable(CASTLING, flipped=flipped)
    squares, surface = table.view.squares, table.draw()
    assert getattr(squares.area(A1), corner) == getattr(table.view.rect, corner)
    dark, light = (surface.get_at(squares.area(square).center) for square in (C1, B1))
    assert sum(dark) < sum(light)


def test_selecting_marks_the_piece_and_exactly_its_targets():
    table = ChessTable()
    assert table.changed_by(lambda: table.tap(B1)) == {B1, A3, C3}


def test_a_click_reselects_and_a_second_click_puts_back():
    table = ChessTable()
    assert table.changed_by(lambda: table.tap(E2, E2)) == set()
    assert table.tap(E2, G1, F3) == played("g1f3")
    assert table.tap(E2, E5, E4) + table.tap(E7, E5) == []


def test_a_drag_moves_and_the_piece_does_not_slide_again():
    table = ChessTable()
    assert table.drag(table.at(E2), table.at(E4)) == played("e2e4")
    table.play("e4")
    assert not table.view.animating


def test_a_piece_dropped_where_it_cannot_go_returns():
    table = ChessTable()
    before = table.pixels()
    assert table.drag(table.at(E2), table.at(E5)) + table.drag(table.at(E2), (2, 2)) == []
    assert table.pixels() == before


@pytest.mark.parametrize(
    ("end", "uci"), [(G1, "e1g1"), (H1, "e1g1"), (C1, "e1c1"), (A1, "e1c1"), (F1, "e1f1")]
)
def test_the_king_castles_onto_its_target_or_its_rook(end, uci):
    assert ChessTable(CASTLING).tap(E1, end) == played(uci)


def test_in_chess960_a_step_onto_the_castling_square_is_only_a_step():
    table = ChessTable("5k1r/8/8/8/8/8/8/R4K1R w KQk - 0 1", rules="chess960")
    assert table.tap(F1, G1) == played("f1g1")
    assert table.tap(F1, H1) == [Play(table.move("O-O"))]
    assert table.tap(F1, C1) == [Play(table.move("O-O-O"))]


@pytest.mark.parametrize("rank", ["6KR", "5KR1", "RK6", "2RK4", "R1K5", "R5K1"])
def test_chess960_castling_is_animated_to_where_the_pieces_end(rank):
    right = "K" if rank.endswith(("R", "R1")) else "Q"
    table = ChessTable(f"4k3/pppppppp/8/8/8/8/8/{rank} w {right} - 0 1", rules="chess960")
    (move,) = filter(table.position.board.is_castling, table.scene().legal)
    assert table.click_move(move) == [Play(move)]
    table.play(move)
    table.now += 0.19999
    assert table.view.animating
    assert table.changed_by(table.settle) == set()


def test_en_passant_fades_the_passed_pawn():
    table = ChessTable(moves="e4,a6,e5,d5")
    table.play("exd6")
    assert table.changed_by(table.settle) == {E5, D5, chess.D6}


@pytest.mark.parametrize(("below", "piece"), list(enumerate("qnrb")))
def test_promotion_is_picked_from_a_column_on_the_file(below, piece):
    table = ChessTable(PROMOTION)
    assert table.drag(table.at(E7), table.at(D8)) == []
    assert table.tap(D8 - 8 * below) == played(f"e7d8{piece}")
    assert table.tap(E7, D8) + table.keys(piece) == played(f"e7d8{piece}")


def test_a_click_outside_the_column_cancels_the_promotion():
    table = ChessTable(PROMOTION)
    assert table.changed_by(lambda: table.tap(E7, D8, A8)) == set()
    assert table.tap(D8) == []


def test_the_last_move_and_a_check_are_marked():
    table = ChessTable(moves="e4,f6,Qh5+")
    assert table.changed_by(lambda: table.show(last=None)) == {chess.D1, chess.H5}
    assert table.square_pixels(chess.E8) != ChessTable().square_pixels(chess.E8)


def test_a_right_drag_draws_an_arrow_until_it_is_repeated_or_a_click_comes():
    table = ChessTable()
    clean = table.pixels()

    def draw_arrow():
        assert table.drag(table.at(E2), table.at(E4), RIGHT) == []

    assert table.changed_by(draw_arrow) == {E2, chess.E3, E4}
    draw_arrow()
    assert table.pixels() == clean
    draw_arrow()
    table.tap(D5)
    assert table.pixels() == clean


@pytest.mark.parametrize(
    ("squares", "reply", "uci"),
    [
        ((G1, F3), "e5", "g1f3"),
        ((E4, D5), "d5", "e4d5"),
        ((E4, D5), "e5", None),
        ((G1, F3, B1, C3), "e5", "b1c3"),
        ((G1, F3, D5), "e5", None),
    ],
)
def test_one_premove_is_played_if_it_turns_out_legal(squares, reply, uci):
    table = ChessTable(moves="e4", premover=Side.FIRST)
    assert table.tap(*squares) == []
    assert table.view.take_premove() is None
    table.play(reply)
    assert table.view.take_premove() == (uci and chess.Move.from_uci(uci))
    assert table.view.take_premove() is None


def test_a_recapture_castling_and_a_promotion_can_be_premoved():
    for text, squares, reply, uci in [
        ("k3r3/8/8/8/4P3/2N5/8/K7 b - - 0 1", (C3, E4), "Rxe4", "c3e4"),
        ("k7/8/8/8/8/8/8/4K2R b K - 0 1", (E1, G1), "Kb8", "e1g1"),
        ("k7/4P3/8/8/8/8/8/K7 b - - 0 1", (E7, chess.E8, E7), "Kb7", "e7e8n"),
    ]:
        table = ChessTable(text, premover=Side.FIRST)
        table.tap(*squares)
        table.play(reply)
        assert table.view.take_premove() == chess.Move.from_uci(uci)


def test_a_premove_does_not_outlive_a_take_back_a_cancel_or_the_game():
    def waiting():
        table = ChessTable(moves="e4", premover=Side.FIRST)
        table.tap(G1, F3)
        return table

    taken_back, cancelled, ended = waiting(), waiting(), waiting()
    taken_back.view.show(ChessTable().scene())
    assert cancelled.view.cancel()
    ended.show(outcome=Outcome(Side.FIRST, "resignation"))
    for table in (cancelled, ended):
        table.play("e5")
    assert [table.view.take_premove() for table in (taken_back, cancelled, ended)] == [None] * 3


@pytest.mark.parametrize(("reply", "expected"), [("a6", played("e4e5")), ("dxe4", [])])
def test_a_held_piece_stays_in_the_hand_when_the_reply_comes_unless_captured(reply, expected):
    table = ChessTable(moves="e4,d5,a3", premover=Side.FIRST)
    table.hold(table.at(E4), table.at(E5))
    table.play(reply)
    assert table.release(table.at(E5)) == expected


def test_the_cursor_moves_as_seen_on_the_screen():
    assert ChessTable().keys("w a RETURN w w RETURN") == played("d2d4")
    assert ChessTable(moves="e4", flipped=True).keys("w d RETURN w RETURN") == played("d7d6")
    assert ChessTable().keys("w s s s d d RETURN DOWN RETURN") == played("g1f3")
    assert ChessTable().keys("w RETURN BACKSPACE w RETURN") == []
