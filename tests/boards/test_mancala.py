from itertools import groupby, pairwise

import pytest

from engine.games import load_game
from engine.games.mancala.position import HOLES, sowing
from gameui.boards import materials
from gameui.boards.mancala import art, geometry
from gameui.boards.mancala.animation import Choreography, arranged
from gameui.boards.view import Play
from tests.boards.table import Table

GAME = load_game("mancala")
EMPTY = ((),) * HOLES


def choreography(text, move):
    before = GAME.position(text)
    stones = Choreography(arranged(EMPTY, before.holes))
    stones.play(before, sowing(before, move), GAME.after(before, move))
    return stones


def counts_shown(stones):
    moments = (stones.seconds * step / 1000 for step in range(1002))
    return [counts for counts, _ in groupby(map(stones.counts, moments))]


def test_stones_are_sown_one_at_a_time_and_pass_the_other_store_by():
    shown = counts_shown(choreography("1,1,1,1,1,9,0/1,1,1,1,1,1,0 s", 6))
    grown = [
        [hole for hole in range(HOLES) if after[hole] != before[hole]]
        for before, after in pairwise(shown)
    ]
    assert shown[0][5] == 0
    assert grown == [[6], [7], [8], [9], [10], [11], [12], [0], [1]]


def test_a_capture_is_banked_before_the_final_sweep():
    shown = counts_shown(choreography("1,0,0,0,0,0,0/2,0,0,0,3,0,0 s", 1))
    assert [0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0] in shown
    assert [0, 0, 0, 0, 0, 0, 4, 2, 0, 0, 0, 0, 0, 0] in shown
    assert shown[-1] == [0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 2]


@pytest.mark.parametrize("stones", [4, 13, 27, 190])
def test_no_stone_jumps_or_is_lost_even_in_several_laps(stones):
    text = f"0,{stones},0,0,1,0,0/1,1,1,1,1,1,0 s"
    dance = choreography(text, 2)
    assert tuple(map(len, dance.heaps)) == GAME.after(GAME.position(text), 2).holes
    assert dance.seconds < 6
    steps = 600
    frames = [dict(dance.poses(dance.seconds * step / steps)) for step in range(steps + 1)]
    for before, after in pairwise(frames):
        assert len(after) == stones + 7
        assert max(before[stone].place.distance_to(after[stone].place) for stone in after) < 2


def test_stones_stay_inside_their_hole_however_many_there_are():
    for hole in range(HOLES):
        width, height = geometry.size(hole)
        for index in range(200):
            across, down = geometry.stone_place(hole, index) - geometry.centre(hole)
            from_spine = abs(complex(across, max(abs(down) - (height - width) / 2, 0)))
            assert from_spine + geometry.STONE_RADIUS < width / 2


def test_stepping_back_leaves_the_other_stones_where_they_are():
    heaps = arranged(EMPTY, (2, 2, 2) + (0,) * 11)
    assert arranged(heaps, (2, 1, 3) + (0,) * 11)[:3] == ((0, 1), (2,), (4, 5, 3))


@pytest.mark.parametrize(("pit", "landing"), [(0, 4), (2, 6), (5, 9)])
def test_pointing_at_a_pit_marks_where_its_last_stone_lands(pit, landing):
    table = Table("mancala")
    board = table.view.board
    table.point(board.pixel(geometry.centre(pit)))
    surface = table.draw()
    rims = [art.area(board, hole).midbottom for hole in range(HOLES)]
    lit = [hole for hole, rim in enumerate(rims) if surface.get_at(rim)[:3] == materials.LIT]
    assert lit == [landing]


def test_only_the_movers_filled_pits_answer():
    table = Table("mancala", "0,4,4,4,4,4,4/4,4,4,4,4,4,0 s")
    centres = (table.view.board.pixel(geometry.centre(hole)) for hole in range(HOLES))
    expected = [Play(pit) for pit in (2, 3, 4, 5, 6)]
    assert table.click(*centres) == table.keys("1 2 3 4 5 6 7") == expected


@pytest.mark.parametrize(("moves", "flipped"), [("", False), ("1", True)])
def test_the_side_at_the_bottom_sows_from_left_to_right(moves, flipped):
    table = Table("mancala", moves=moves, flipped=flipped)
    board = table.view.rect
    row = [(board.left + board.width * x, board.top + board.height * 0.8) for x in (0.2, 0.8)]
    assert table.click(*row) == [Play(1), Play(6)]
