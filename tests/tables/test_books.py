from collections import Counter
from dataclasses import replace
from pathlib import Path

import chess
import chess.polyglot
import pytest

from engine.games.chess.game import GAME, SHIPPED_BOOK
from engine.games.chess.openings import OPENINGS
from engine.games.game import Outcome, Setup, Side
from engine.play.aids import open_book
from engine.play.experience import PastGame
from engine.play.players import parse_player
from engine.play.record import Ply
from engine.play.seating import seated_record
from engine.play.table import Table
from engine.play.thinkers import SearchThinker
from engine.play.uci.server import Server
from engine.search.control import Control
from saves.experience import experience_for
from saves.library import Library
from tests.terminal.running import eventually, plyboard

GNU_BOOK = Path("/usr/share/games/gnuchess/book.bin")
GAMES = """
[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O 1-0\n
[Result "1/2-1/2"]\n\n1. d4 d5 1/2-1/2\n
[Result "0-1"]\n\n1. g4 e5 2. f3 Qh4# 0-1\n
"""


@pytest.fixture
def own_book(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES)
    ran = plyboard("book", "chess", tmp_path / "games.pgn", "--out", tmp_path / "book.bin")
    assert (ran.status, ran.err) == (0, "")
    return tmp_path / "book.bin"


@pytest.fixture(scope="module")
def thinker():
    return SearchThinker(GAME)


def record_of(player, moves="", other=None, **fields):
    players = (parse_player(player), parse_player(other or player))
    plies = tuple(map(Ply, moves.split()))
    return seated_record(GAME, GAME.position(), Setup(), players, plies=plies, **fields)


def answer(thinker, player, moves="", **job):
    asked = replace(Table(record_of(player, moves)).job(), **job)
    report = thinker.think(asked, Control(), lambda _: None)
    return GAME.move_text(asked.position, report.move), report.finding.source


def as_python_chess_reads(path, board):
    with chess.polyglot.open_reader(path) as reader:
        return {entry.move: entry.weight for entry in reader.find_all(board)}


def test_a_book_from_games_is_one_that_python_chess_reads(own_book):
    board = chess.Board()
    weights = as_python_chess_reads(own_book, board)
    assert {board.san(move): weights[move] for move in weights} == {"e4": 2, "d4": 1}
    for move in ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5"]:
        board.push_san(move)
    with chess.polyglot.open_reader(own_book) as reader:
        assert reader.find(board).raw_move == chess.E1 << 6 | chess.H1


@pytest.mark.parametrize("path", [GNU_BOOK, SHIPPED_BOOK], ids=["gnuchess", "shipped"])
def test_a_book_is_read_as_python_chess_reads_it(path):
    if not path.exists():
        pytest.skip("gnuchess-book is not installed")
    book, waiting, compared = open_book(GAME, str(path)), [GAME.position()], 0
    while waiting and compared < 300:
        position, compared = waiting.pop(), compared + 1
        choices = {choice.move: choice.weight for choice in book(position)}
        assert choices == as_python_chess_reads(path, position.scratch_board())
        waiting += map(position.after, choices) if position.board.ply() < 20 else []
    assert compared == 300


def test_games_from_the_shipped_book_differ(thinker):
    openings = set()
    for seed in range(30):
        table = Table(record_of("depth=1", dice_seed=seed))
        for _ in range(6):
            table.obey(thinker.think(table.job(), Control(), lambda _: None))
        openings.add(table.position)
    assert len(openings) >= 20


def test_a_book_is_used_in_play_alone(thinker, own_book):
    player = f"depth=1,book={own_book}"
    assert answer(thinker, player, "e4 e5") == ("Nf3", "book")
    assert answer(thinker, player, "e4 e5", in_play=False)[1] == "search"
    assert answer(thinker, f"{player},without=book", "e4 e5")[1] == "search"
    assert answer(thinker, player, "e4 c5")[1] == "search"
    assert plyboard("analyse", "chess", "--depth", 1, "--json").rows[0]["source"] == "search"


def test_a_saved_game_goes_on_when_its_book_is_gone(thinker, own_book):
    record = record_of(f"depth=1,book={own_book}")
    own_book.unlink()
    assert thinker.think(Table(record).job(), Control(), lambda _: None).depth == 1


@pytest.mark.parametrize("contents", [None, b"", b"x" * 17, GAMES.encode()[:96]])
def test_a_file_that_is_no_book_is_refused_before_play(tmp_path, contents):
    if contents is not None:
        (tmp_path / "bad.bin").write_bytes(contents)
    ran = plyboard("match", "chess", f"book={tmp_path / 'bad.bin'}", "random", "--games", 2)
    assert (ran.status, "cannot use the book" in ran.err) == (2, True)


def test_a_bad_game_is_named_and_the_rest_make_the_book(tmp_path):
    source, out = tmp_path / "games.pgn", tmp_path / "book.bin"
    source.write_text(f'{GAMES}\n[Result "1-0"]\n\n1. c4 Ke3 1-0\n')
    ran = plyboard("book", "chess", source, "--out", out)
    assert (ran.status, "game 4" in ran.err) == (2, True)
    assert len(as_python_chess_reads(out, chess.Board())) == 2
    assert plyboard("book", "chess", source, "--out", source).status == 2
    assert source.read_text().startswith(GAMES)


def test_the_engine_makes_a_book_of_its_own(tmp_path):
    assert plyboard("book", "chess", "--time", 1, "--out", tmp_path / "own.bin").status == 0
    position, book = GAME.position(), open_book(GAME, str(tmp_path / "own.bin"))
    assert book(position.after(book(position)[0].move))


def test_uci_plays_from_a_book_once_it_is_asked_to(own_book):
    said = []
    server = Server(said.append, "Plyboard")
    for line in (f"setoption name BookFile value {own_book}", "position startpos moves d2d4"):
        server.handle(line)
    server.handle("go depth 1")
    eventually(lambda: said and said[-1].startswith("bestmove"))
    assert said[0].startswith("info depth 1")
    server.handle("setoption name OwnBook value true")
    server.handle("go depth 1")
    server.handle("setoption name SyzygyPath value <empty>")
    server.close()
    assert said[-1] == "info string book move\nbestmove d7d5"


def test_a_book_move_that_lost_is_played_less(thinker, own_book):
    def share_of_e4(*past):
        player = f"depth=1,book={own_book}"
        moves = Counter(answer(thinker, player, seed=seed, past=past)[0] for seed in range(100))
        return moves["e4"] / 100

    lost, won = (PastGame(("e4", "e5"), Side.FIRST, won) for won in (False, True))
    assert share_of_e4(lost, lost) < 0.25 < 0.5 < share_of_e4() == share_of_e4(lost, won)


def test_a_search_turns_away_from_a_loss_but_not_at_any_price(thinker):
    def after_losing(moves):
        thinker.prepare(Table(record_of("depth=4")).job(), Control())
        usual, _ = answer(thinker, "depth=4,without=book", moves)
        side = Side(len(moves.split()) % 2)
        past = (PastGame((*moves.split(), usual), side, won=False),) * 2
        return usual, answer(thinker, "depth=4,without=book", moves, past=past)[0]

    usual, then = after_losing("")
    assert usual != then
    assert after_losing("e4 e5 Qh5 Nf6 Qxf7+") == ("Kxf7", "Kxf7")
    assert after_losing("e4 e5 Qh5 Nf6 a3") == ("Nxh5", "Nxh5")


def test_experience_is_our_engines_results_since_the_reset():
    white_won = Outcome(Side.FIRST, "resignation")
    with Library() as library:
        library.save(record_of("human", "e4 e5", "depth=1", outcome=white_won))
        library.save(record_of("human", "d4 d5", "random", outcome=white_won))
        library.save(record_of("human", "c4 c5", "depth=1"))
        like, latest = record_of("human"), library.search()[0].saved
        assert experience_for(library, like, 0) == (PastGame(("e4", "e5"), Side.SECOND, False),)
        assert experience_for(library, like, latest) == ()


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("", None),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 h3", "Sicilian Defence: Najdorf Variation"),
        ("c4 e6 Nc3 Nf6 d4 Bb4", "Nimzo-Indian Defence"),
    ],
)
def test_an_opening_keeps_its_name_whatever_the_move_order(moves, name):
    assert GAME.opening_name(Table(record_of("human", moves)).positions) == name


def test_no_two_names_claim_one_position():
    for moves, (name, variations) in OPENINGS.items():
        for further, variation in {"": "", **variations}.items():
            positions = Table(record_of("human", f"{moves} {further}")).positions
            assert GAME.opening_name(positions) == f"{name}: {variation}".removesuffix(": ")
