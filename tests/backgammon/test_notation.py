import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.games.backgammon.game import GAME
from engine.games.game import Setup, Side
from tests.backgammon.boards import position
from tests.reference import data_rows

START_ID = "4HPwATDgc/ABMA:cAkAAAAAAAAE"
START_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
PLAYERS = (Side.SECOND, Side.FIRST)


def test_both_ids_give_the_reference_state():
    for row in data_rows("backgammon/ids.jsonl"):
        read = GAME.position(row["gnubg_id"])
        assert GAME.position(row["xgid"]) == read
        assert GAME.encode(read) == row["gnubg_id"]
        top, bottom = (read.checkers(side) for side in PLAYERS)
        assert [bottom[point] - top[25 - point] for point in range(1, 25)] == row["points"]
        assert [[top[25], bottom[25]], [top[0], bottom[0]]] == [row["bar"], row["off"]]
        assert [read.score[side] for side in PLAYERS] == row["score"]
        assert read.mover is PLAYERS[row["turn"]]
        assert read.dice == (row["dice"] and tuple(row["dice"]))
        assert read.cube_owner is dict(enumerate(PLAYERS)).get(row["cube_owner"])
        for name in ("cube", "match_length", "crawford"):
            assert getattr(read, name) == row[name]


@pytest.mark.parametrize(
    "text",
    [
        "4HPwATDgc/ABMA",
        " 4HPwATDgc/ABMA cAkAAAAAAAAE\n",
        "4HPwATDgc/ABMA:cAkAAAAAAAAA",
        "Position ID: 4HPwATDgc/ABMA Match ID: cAkAAAAAAAAE",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n    Match ID   : cAkAAAAAAAAE",
        "GNUbg ID: " + START_ID,
        START_XGID,
        START_XGID.removeprefix("XGID="),
    ],
)
def test_a_position_as_programs_copy_it(text):
    assert GAME.encode(GAME.position(text)) == START_ID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4HPwATDgc/ABM", "14-character"),
        ("//////////////", "80 checkers"),
        (START_XGID.replace("E-C", "F-C"), "White has 16 checkers"),
        (START_XGID.replace("=-b", "=Ab"), "opponent's bar"),
        (START_XGID.replace(":00:", ":70:"), "dice show 1 to 6"),
        (START_XGID.replace(":0:0:0:0:", ":5:0:0:5:"), "already won"),
        (START_XGID.replace(":0:0:0:0:", ":1:0:1:5:"), "Crawford"),
        (START_XGID.replace(":0:0:0:0:", ":0:0:0:99:"), "at most 64"),
        (START_XGID.replace(":0:0:1:00", ":1:-1:1:D"), "no right"),
        (START_XGID[:-12], "an XGID has"),
        ("AAAAAAAAAAAAAA", "no checkers"),
    ],
)
def test_a_bad_position_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.position(text)


def test_dice_may_not_contradict_the_position():
    with pytest.raises(InputError, match="other dice"):
        GAME.position(START_XGID.replace(":00:", ":52:"), Setup(dice="31"))


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.integers(0, len(START_ID) - 1), st.sampled_from("ABCEIQgw/+059:"))
def test_a_mistyped_id_is_refused_or_playable(index, letter):
    with contextlib.suppress(InputError):
        read = GAME.position(START_ID[:index] + letter + START_ID[index + 1 :])
        assert GAME.legal_moves(read) or GAME.may_roll(read) or GAME.outcome([read])
        assert GAME.encode(GAME.position(GAME.encode(read))) == GAME.encode(read)


@pytest.mark.parametrize(
    ("dice", "typed", "written"),
    [
        ((3, 3), "25/22 13/10 13/10 10/7", "bar/22 13/10* 13/7"),
        ((3, 3), "Bar/19, 13/10 (2)", "bar/19 13/10*(2)"),
        ((3, 3), "13/10(2)* b/22/19", "bar/19 13/10*(2)"),
        ((6, 3), "13-10 bar-19", "bar/19 13/10*"),
        ((6, 3), "bar/22 22/16", "bar/16"),
    ],
)
def test_a_play_as_people_write_it(dice, typed, written):
    start = position({25: 1, 13: 2}, {15: 1}, dice)
    assert GAME.parse_move(start, typed) == GAME.parse_move(start, written)
    assert "*" in GAME.move_text(start, GAME.parse_move(start, typed)) or "*" not in written


def test_an_unmarked_hit_is_made_only_when_there_is_no_other_way():
    free, forced = position({13: 1}, {15: 1}, (3, 1)), position({13: 1}, {15: 1, 13: 2}, (3, 1))
    assert GAME.move_text(free, GAME.parse_move(free, "13/9")) == "13/9"
    assert GAME.move_text(forced, GAME.parse_move(forced, "13/9")) == "13/10*/9"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("13/9", "ambiguous: 13/10\\*/9 or 13/12\\*/9"),
        ("13/10", "not a legal play of 31"),
        ("", "not a legal play"),
        ("9/13", "forward"),
        ("31/27", "cannot read"),
    ],
)
def test_a_bad_play_names_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        GAME.parse_move(position({13: 1}, {15: 1, 13: 1}, (3, 1)), typed)
