import pytest

from engine.errors import InputError
from engine.games import load_game
from engine.play.players import Kind, Player, parse_player
from engine.search.request import Limits, Options
from engine.search.techniques import Technique


@pytest.mark.parametrize(
    "text",
    [
        "human",
        "random",
        "engine",
        "depth=4,time=0.5",
        "time=1e-05,nodes=5000,threads=2,hash=8,ponder",
        "depth=6,eval=shannon,without=book+quiescence",
        "only=minimax",
        "uci=stockfish,time=0.1,option.Threads=1,option.Skill Level=3",
        "uci=C:\\Chess,, old\\fruit.exe",
        "gnubg,depth=3",
        "human,name=Lovelace,, Ada",
    ],
)
def test_a_player_prints_as_it_was_written(text):
    assert str(parse_player(text)) == text


def test_settings_mean_what_they_say():
    assert parse_player(" Depth = 6 , eval=Shannon,without=quiescence+book, ") == Player(
        Kind.ENGINE,
        Limits(depth=6),
        Options("shannon", without=frozenset({Technique.QUIESCENCE, Technique.BOOK})),
    )
    outside = parse_player("time=0.1,uci=/opt/a,,b/fish,option.Skill Level=3")
    assert (outside.command, outside.uci_options) == ("/opt/a,b/fish", (("Skill Level", "3"),))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "a player is human"),
        ("stockfish", "unknown player 'stockfish'"),
        ("depth", "depth needs a value"),
        ("depth=x", "depth must be a whole number"),
        ("depth=0", "depth must be from 1"),
        ("time=nan", "time must be above 0"),
        ("depth=1,depth=2", "sets depth twice"),
        ("deep=3", "unknown engine setting 'deep'"),
        ("human,depth=3", "unknown human setting"),
        ("random,gnubg", "cannot be both"),
        ("uci", "uci=stockfish"),
        ("uci=fish,eval=shannon", "unknown uci setting 'eval'"),
        ("uci=fish,option.Hash=1\nquit", "cannot be printed"),
        ("gnubg,depth=9", "at most"),
        ("without=luck", "unknown technique 'luck'"),
        ("name=" + "x" * 5000, "at most 2,000 characters"),
    ],
)
def test_a_bad_player_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_player(text)


@pytest.mark.parametrize("text", ["uci=stockfish", "gnubg", "eval=shannon"])
def test_a_player_of_another_game_is_refused(text):
    with pytest.raises(InputError, match="mancala"):
        parse_player(text).check(load_game("mancala"))
