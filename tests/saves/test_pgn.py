import io
import re

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.errors import InputError
from engine.games.game import Outcome, Setup, Side
from engine.play.record import MAX_NESTING, Evaluation, Ply, TimeControl
from saves.files import game_text, read_file, read_text, text_of
from tests.reference import data_path
from tests.saves.records import ANNOTATED, random_game

TAGS = '[Event "Club night"]\n[White "Sämisch"]\n[Black "O’Kelly"]\n[Result "1-0"]\n'
MOVES = "1. e4 e5 2. Nf3 {A comment} Nc6 (2... d6 3. d4) 3. Bc4 Nf6 4. O-O $1 Nxe4 1-0\n"
CLEAN = f"{TAGS}\n{MOVES}"
COUNTS = {
    "chessbase_empty_line": 1,
    "chessbase_latin1_dortmund": 347,
    "chesscom": 35,
    "cutechess_chess960": 4,
    "kasparov_deep_blue_1997": 6,
    "lichess_clocks_evals": 1,
    "lichess_study_fen_start": 5,
    "morphy_bom_crlf": 211,
    "utf8_bom": 2,
    "variations_nags": 1,
}


def only_game(text):
    reading = read_text(text)
    assert reading.skipped == ()
    [record] = reading.records
    return record


def our_tree(plies):
    return [
        (ply.move, set(ply.nags), ply.clock, [our_tree(line) for line in ply.variations])
        for ply in plies
    ]


def their_tree(node, board):
    """The same, by python-chess, for the line that starts with `node`."""
    tree, board = [], board.copy(stack=False)
    while node is not None:
        first, *others = node.parent.variations
        lines = [their_tree(other, board) for other in others] if node is first else []
        tree.append((board.san_and_push(node.move), node.nags, node.clock(), lines))
        node = node.next()
    return tree


def assert_python_chess_agrees(text, records):
    # It misses a clock that is wrapped over two lines.
    file = io.StringIO(re.sub(r"%clk\s+", "%clk ", text), newline=None)
    games = [game for game in iter(lambda: chess.pgn.read_game(file), None) if not game.errors]
    for game, record in zip(games, records, strict=True):
        assert record.names == (game.headers["White"], game.headers["Black"])
        assert (record.result, record.start) == (game.headers["Result"], game.board().fen())
        assert our_tree(record.plies) == their_tree(game.next(), game.board())


@pytest.mark.parametrize(("name", "count"), COUNTS.items())
def test_real_files_read_as_python_chess_reads_them_and_survive_export(name, count):
    path = data_path(f"chess/pgn/{name}.pgn")
    reading = read_file(path)
    assert len(reading.records) == count
    assert [bad.game for bad in reading.skipped] == ([21] if name == "chesscom" else [])
    assert_python_chess_agrees(text_of(path), reading.records)
    assert read_text("".join(map(game_text, reading.records))).records == reading.records


@pytest.mark.parametrize("setup", [Setup(), Setup("chess960", seed=1), Setup("chess960", seed=2)])
def test_python_chess_reads_what_we_write(setup):
    records = [random_game("chess", seed, setup=setup, most_plies=150) for seed in range(3)]
    text = "".join(map(game_text, [*records, ANNOTATED]))
    assert_python_chess_agrees(text, [*records, ANNOTATED])
    assert list(read_text(text).records[:-1]) == records


def test_notes_survive():
    record = only_game(game_text(ANNOTATED))
    assert record.plies[0] == ANNOTATED.plies[0]
    assert record.plies[1].variations == ANNOTATED.plies[1].variations
    assert record.plies[1].evaluation == Evaluation(-30_000, mate=-7, depth=12)
    assert (record.comment, record.tags) == (ANNOTATED.comment, ANNOTATED.tags)
    assert (record.time_control, record.outcome) == (TimeControl(300, 2), ANNOTATED.outcome)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n\n"),
        CLEAN.replace("\n", "  \n\t"),
        CLEAN.replace("\n", " "),
        CLEAN.replace("3. Bc4", "\n\n3.Bc4"),
        CLEAN.replace("O-O", "0-0"),
        CLEAN.replace("O-O $1", "o-o!"),
        CLEAN.replace("Nf3", "♘f3").replace("2... d6", "2…d6"),
        CLEAN.replace("Nf3", "Ng1-f3").replace("Nxe4", "Ne4+"),
        CLEAN.replace("e4 e5", "e2e4\u00a0e7e5"),
        CLEAN.replace("{A comment}", "; A comment\n"),
        CLEAN.replace("3. d4)", "3. d4 1-0)"),
        CLEAN.replace("1-0", "1–0"),
        CLEAN.replace("Nxe4 1-0", "Nxe4 *"),
        CLEAN.replace('[Result "1-0"]', ""),
        CLEAN.replace('"Club night"', "“Club night”"),
        f"My best games (1-0 in all)\n\n{CLEAN}\nSent from my phone\x1a",
        f"1. e4 e5 2. Nf3: a repertoire\n{CLEAN}",
        f"\ufeff% made by a program\n```\n{CLEAN}```",
    ],
)
def test_text_as_people_save_it_reads_like_clean_text(text):
    assert read_text(f"{text}\n{text}") == read_text(CLEAN * 2)
    assert only_game(text) == only_game(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "game.txt").write_text(CLEAN, encoding)
    assert read_file(tmp_path / "game.txt").records[0].names == ("Sämisch", "O’Kelly")


@pytest.mark.parametrize("text", ["1. e4 e5 2. Nf3", " e4 e5 Nf3\n", "A title\n1.e4 e5 2.Nf3 *"])
def test_pasted_moves_need_no_tags(text):
    assert [ply.move for ply in only_game(text).plies] == ["e4", "e5", "Nf3"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (CLEAN.replace("Bc4", "Bc5"), "White's move 3: 'Bc5' is not a legal move"),
        (CLEAN.replace("3. d4", "3. d5"), "move 3 in a variation: 'd5'"),
        (CLEAN.replace("Nf3", "Sf3"), "'Sf3' is not a move"),
        (CLEAN.replace("comment}", "comment"), "comment is not closed"),
        (CLEAN.replace("d4)", "d4"), "in a variation"),
        (CLEAN.replace("Nxe4", "(4. d3"), "variation is not closed"),
        (CLEAN.replace("(2... d6 3. d4)", ")"), "closes no variation"),
        (CLEAN.replace("e5", "--"), "null move"),
        (CLEAN.replace("Nxe4 1-0", "Nxe4 0-1"), "says 1-0 but its moves end in 0-1"),
        (CLEAN.replace('"Sämisch"', "Sämisch"), "not a valid tag"),
        (f"{TAGS}\n1. Nf3 a6 2. d3 a5 3. Nd2 1-0\n", "more than one move"),
        ("12. Nf3 Nf6 *", "does not begin at move 1"),
        (f"{TAGS}\n1. e4 {'(1. d4)' * 1001} 1-0", "more than 1,000 variations"),
        (f"{TAGS}\n1. e4 {'{some words}' * 10_000} 1-0", "comment is longer than 100,000"),
        (f'[Variant "Atomic"]\n{CLEAN}', "'Atomic'"),
        (f'[FEN "8/8/8/8/8/8/8/K7 w - - 0 1"]\n{CLEAN}', "Black has no king"),
        (f"{TAGS}\n1. e4 {'(1. d4 ' * 5000}{')' * 5000} 1-0\n", f"more than {MAX_NESTING} deep"),
        (f"{TAGS}\n1. e4 {{{'long ' * 500_000}}} 1-0\n", "game is longer than 2,000,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_game_is_reported_and_its_neighbours_come_in(bad, cause):
    reading = read_text(f"{CLEAN}\n{bad}\n{CLEAN}")
    assert reading.records == (only_game(CLEAN),) * 2
    [skipped] = reading.skipped
    assert skipped.game == 2
    assert cause in skipped.reason


def test_a_file_cut_anywhere_in_its_moves_is_reported():
    for length in range(len(TAGS), len(CLEAN) - 1):
        reading = read_text(CLEAN[:length])
        assert (reading.records, len(reading.skipped)) == ((), 1), CLEAN[:length]


def test_a_game_may_lack_its_closing_result_or_its_moves():
    reading = read_text(f"{CLEAN.replace('Nxe4 1-0', 'Nxe4')}\n{TAGS}\n{CLEAN}")
    assert [(len(game.plies), game.result) for game in reading.records] == [
        (8, "1-0"),
        (0, "1-0"),
        (8, "1-0"),
    ]


def test_mate_on_the_board_gives_the_reason():
    assert only_game("1. f3 e5 2. g4 Qh4").outcome == Outcome(Side.SECOND, "checkmate")


def test_a_threat_shown_by_a_null_move_is_kept_as_text():
    record = only_game("1. e4 e5 2. Qh5 Nc6 (2... -- 3. Qxe5+ (3. Bc4)) 3. Bc4 *")
    assert record.plies[3].comment == "2... -- 3. Qxe5+ (3. Bc4)"
    assert record.plies[4] == Ply("Bc4")


@pytest.mark.parametrize("text", ["", "Dear all,\nwe won 1-0.", "\0\1\2"])
def test_text_without_a_game_is_refused(text):
    with pytest.raises(InputError, match="no game found"):
        read_text(text)


AWKWARD = [*'{}"\\;%()[]&#*\n\rä', "&#125;", "[%clk 0:00:01]", '\n[Event "x"]\n1.', "1-0", "a b"]
awkward_text = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=8).map("".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(awkward_text, awkward_text)
def test_names_and_comments_stay_text(name, comment):
    comment = f"<{comment}>"
    plies = (Ply("e4", comment, clock=5.0), Ply("e5"))
    record = replace(ANNOTATED, names=(name, "B"), comment=comment, plies=plies, tags={"X": name})
    text = game_text(record)
    again = only_game(text)
    assert (again.names, again.tags) == (record.names, record.tags)
    assert (again.comment, again.plies) == (comment, plies)
    theirs = chess.pgn.read_game(io.StringIO(text))
    assert [node.san() for node in theirs.mainline()] == ["e4", "e5"]
