"""Any position or move text gives a value that round-trips, or one clear line."""

import random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.record import replay
from tests.refusals import read_or_refused
from tests.saves.records import random_game

CHESS, MANCALA, BACKGAMMON = map(load_game, ("chess", "mancala", "backgammon"))
seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
edits = st.lists(
    st.tuples(
        st.integers(0, 99), st.integers(0, 2), st.text("-/*(),:;=+# 0125abexOQ²٣\n", max_size=2)
    ),
    max_size=2,
)


def edited(text, changes):
    for place, removed, typed in changes:
        place %= len(text) + 1
        text = text[:place] + typed + text[place + removed :]
    return text


def check_position(game, text, setup=None):
    """If the text is accepted, it and all that follows from it must read back."""
    position = read_or_refused(game.position, text, setup)
    if position is None:
        return
    assert game.position(game.encode(position), setup) == position
    moves = () if game.outcome([position]) else game.legal_moves(position)
    for move in random.Random(0).sample(moves, min(len(moves), 5)):
        assert game.parse_move(position, game.move_text(position, move)) == move
        after = game.after(position, move)
        assert game.position(game.encode(after), setup) == after


def test_every_tictactoe_board_is_read_only_if_a_game_can_reach_it():
    game = load_game("tictactoe")
    reached, newest = set(), {game.position()}
    while newest:
        reached |= newest
        newest = {game.after(each, move) for each in newest for move in game.legal_moves(each)}
    rows = [first + second + third for first in "xo." for second in "xo." for third in "xo."]
    texts = [f"{top}/{middle}/{bottom}" for top in rows for middle in rows for bottom in rows]
    read = {text: found for text in texts if (found := read_or_refused(game.position, text))}
    assert len(reached) == 5_478
    assert read == {game.encode(position): position for position in reached}


@seeded
@given(
    st.lists(st.integers(0, 4) | st.integers(0, 70), min_size=14, max_size=14),
    st.sampled_from("sn"),
    st.sampled_from(MANCALA.rule_sets),
)
def test_any_mancala_board(holes, mover, rules):
    south, north = (",".join(map(str, half)) for half in (holes[:7], holes[7:]))
    check_position(MANCALA, f"{south}/{north} {mover}", Setup(rules))


@seeded
@given(
    st.dictionaries(st.integers(8, 55), st.sampled_from("PNBRQpnbrq"), max_size=10),
    st.tuples(st.sampled_from([chess.E1, chess.B1]), st.sampled_from([chess.E8, chess.G8])),
    st.sampled_from(["w", "b"]),
    st.sampled_from(["-", "KQkq", "Kq", "HAha", "Ah"]),
    st.sampled_from(["-", "-", "-", "d6", "e3"]),
    st.sampled_from(["", "0 1", "99 1000", "hmvc 7; fmvn 30;", 'bm e4; id "1 2";']),
)
def test_any_chess_board(pieces, kings, turn, castling, passed, rest):
    pieces |= dict(zip([*kings, chess.A1, chess.H1, chess.A8, chess.H8], "KkRRrr", strict=True))
    board = chess.BaseBoard.empty()
    board.set_piece_map({square: chess.Piece.from_symbol(each) for square, each in pieces.items()})
    text = f"{board.board_fen()} {turn} {castling} {passed} {rest}"
    check_position(CHESS, text, Setup("chess960" if kings != (chess.E1, chess.E8) else "standard"))


@seeded
@given(
    st.dictionaries(st.integers(0, 25), st.sampled_from("AaBbCcAaEe"), min_size=2, max_size=9),
    st.tuples(st.integers(0, 2), st.integers(-1, 1), st.sampled_from([1, -1])),
    st.sampled_from(["00", "D", "11", "21", "66", "53"]),
    st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(0, 1), st.sampled_from([0, 5])),
)
def test_any_backgammon_board(checkers, cube_and_turn, dice, match):
    board = "".join(checkers.get(place, "-") for place in range(26))
    check_position(BACKGAMMON, ":".join(map(str, [f"XGID={board}", *cube_and_turn, dice, *match])))


def test_every_play_of_every_roll_reads_back_as_the_one_that_is_listed():
    line = replay(random_game("backgammon", 7))
    for position in [each for each in line.positions if each.may_roll][1::3]:
        for roll in set(BACKGAMMON.rolls(position)):
            rolled = BACKGAMMON.after(position, roll)
            plays = BACKGAMMON.legal_moves(rolled)
            texts = [BACKGAMMON.move_text(rolled, play) for play in plays]
            assert tuple(BACKGAMMON.parse_move(rolled, text) for text in texts) == plays


@pytest.fixture(scope="module", params=GAME_NAMES)
def played(request):
    setup = Setup("match-3") if request.param == "backgammon" else None
    return replay(random_game(request.param, 4, setup=setup, most_plies=300))


@seeded
@given(ply=st.integers(0, 299), changes=edits)
def test_a_mistyped_move_is_refused_or_is_one_that_can_be_made(played, ply, changes):
    game, ply = played.game, ply % len(played.moves)
    position = played.positions[ply]
    text = edited(game.move_text(position, played.moves[ply]), changes)
    move = read_or_refused(game.parse_move, position, text)
    rolls = game.rolls(position) if game.may_roll(position) else ()
    assert move in (None, *game.legal_moves(position), *rolls)
    assert changes or move == played.moves[ply]


@seeded
@given(ply=st.integers(0, 299), changes=edits)
def test_a_mistyped_position_from_a_game(played, ply, changes):
    text = played.game.encode(played.positions[ply % len(played.positions)])
    check_position(played.game, edited(text, changes))


FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 3 40"


@pytest.mark.parametrize(
    "text",
    [
        f"FEN: {FEN}",
        f"position fen {FEN}",
        f'"{FEN}"',
        f"“{FEN}”",
        f"`{FEN}`",
        FEN.replace("-", "–"),
    ],
)
def test_a_fen_as_it_is_copied_from_a_page(text):
    assert CHESS.encode(CHESS.position(text)) == FEN


def test_the_start_may_be_named_as_in_uci():
    assert CHESS.position("startpos") == CHESS.position()


@pytest.mark.parametrize("fen", [FEN, FEN.removesuffix(" 3 40")])
def test_moves_after_a_fen_are_not_passed_over(fen):
    with pytest.raises(InputError, match="moves follow"):
        CHESS.position(f"{fen} moves e2e4")
