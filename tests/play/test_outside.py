import contextlib
import sys
import time
from pathlib import Path

import psutil
import pytest

from engine.games import load_game
from engine.games.game import Setup, Side
from engine.play import outside
from engine.play.engine_thread import EngineThread
from engine.play.job import Fault, Job, PlayerError
from engine.play.players import Kind, Player, parse_player
from engine.play.record import Ply, TimeControl
from engine.play.referee import Referee
from engine.play.seating import seated_record
from engine.search.request import Limits
from tests.play.tables import new_table
from tests.reference import peer

CHESS = load_game("chess")


@pytest.fixture
def referee():
    with contextlib.closing(Referee()) as referee:
        yield referee


@pytest.fixture
def engine():
    with contextlib.closing(EngineThread()) as engine:
        yield engine


@pytest.fixture
def faulty(tmp_path):
    """Makes a faulty player, and checks that its process is gone after the test."""
    note = tmp_path / "process id"

    def player(fault, limits=None):
        script = Path(__file__).with_name("faulty_engine.py")
        command = f'"{sys.executable}" "{script}" {fault} "{note}"'
        return Player(Kind.UCI, limits or Limits(seconds=0.01), command=command, name="Faulty")

    player.has_started = note.exists
    yield player
    assert not psutil.pid_exists(int(note.read_text()))


def against_random(player, **fields):
    players = (player, parse_player("random"))
    return seated_record(CHESS, CHESS.position(), Setup(), players, **fields)


@pytest.mark.parametrize(
    ("fault", "counted", "message"),
    [
        ("dies", Fault.CRASH, "Faulty ended unexpectedly, with status 3"),
        ("e2e5", Fault.ILLEGAL, "e2e5"),
        ("0000", Fault.ILLEGAL, "no legal move"),
        ("resign", Fault.ILLEGAL, "resign"),
    ],
)
def test_a_fault_loses_the_game_and_is_named(faulty, referee, fault, counted, message):
    for number in (0, 2):
        result = referee.play(number, against_random(faulty(fault)))
        assert (result.fault, result.record.outcome.winner) == (counted, Side.SECOND)
        assert message in result.message


@pytest.mark.parametrize("limits", [Limits(seconds=0.01), Limits(depth=30)])
def test_an_engine_that_hangs_has_stalled(faulty, engine, monkeypatch, limits):
    job = Job(CHESS, faulty("hangs", limits), (CHESS.position(),))
    engine.prepare(job)
    assert engine.wait(30).error is None
    monkeypatch.setattr(outside, "GRACE_SECONDS", 0.2)
    engine.ask(job)
    assert engine.wait(30).error.fault is Fault.STALL


def test_a_slow_engine_loses_on_time(faulty, referee):
    opening = (Ply("e4"), Ply("e5"))
    record = against_random(faulty("slow"), time_control=TimeControl(0.1), plies=opening)
    result = referee.play(0, record)
    assert (result.fault, result.record.result) == (Fault.TIMEOUT, "0-1")


def test_closing_ends_an_engine_that_never_answers(faulty, engine):
    engine.prepare(Job(CHESS, faulty("mute"), (CHESS.position(),)))
    while not faulty.has_started():
        time.sleep(0.02)
    assert engine.wait(0.1) is None


def test_a_missing_program_is_named(referee):
    with pytest.raises(PlayerError, match="cannot find a program 'no-such-engine'"):
        referee.play(0, against_random(parse_player("uci=no-such-engine")))


def test_an_option_that_the_engine_lacks_is_named(referee):
    player = parse_player(f"uci={peer('stockfish')},option.Wits=9")
    with pytest.raises(PlayerError, match="Wits"):
        referee.play(0, against_random(player))


@pytest.mark.parametrize("ponder", ["", ",ponder"])
def test_stockfish_beats_random_moves_and_gives_its_scores(referee, ponder):
    player = parse_player(f"uci={peer('stockfish')},depth=5,option.Hash=1{ponder}")
    record = referee.play(0, against_random(player, dice_seed=1)).record
    assert (record.result, record.outcome.reason) == ("1-0", "checkmate")
    assert record.plies[-3].evaluation.score > 500


def test_an_outside_engine_can_be_hurried(engine):
    player = parse_player(f"uci={peer('stockfish')}")
    engine.ask(Job(CHESS, player, (CHESS.position(),), endless=True))
    while not (answers := engine.poll()):
        time.sleep(0.02)
    assert not answers[-1].final
    engine.hurry()
    assert engine.wait(30).report.move in CHESS.legal_moves(CHESS.position())


@pytest.mark.parametrize(
    ("position", "best"),
    [
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10", "8/5 6/5"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", None),
        # The last roll: two checkers on the two-point come off 26 times in 36.
        ("XGID=--B---------------------a-:0:0:1:00:0:0:0:0:10", "double"),
        ("XGID=--B---------------------a-:0:0:1:D:0:0:0:0:10", "take"),
        ("XGID=-AA---------------------a-:0:0:1:D:0:0:0:0:10", "pass"),
    ],
)
def test_gnubg_makes_the_known_choice(engine, position, best):
    peer("gnubg")
    game = load_game("backgammon")
    start = game.position(position)
    engine.ask(Job(game, parse_player("gnubg,depth=2"), (start,)))
    assert engine.wait(30).report.move == (best and game.parse_move(start, best))


def test_gnubg_plays_a_whole_game(referee):
    peer("gnubg")
    result = referee.play(0, new_table("backgammon", "gnubg,depth=1", "random", dice_seed=1).record)
    assert (result.fault, result.record.result) == (None, "1-0")
