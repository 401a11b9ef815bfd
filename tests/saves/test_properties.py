"""Whatever a reader is given, it gives a value that round-trips or one clear line."""

import json

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.players import parse_player
from engine.play.record import replay
from engine.play.table import Table
from saves.files import game_text, read_file, read_text
from saves.openings import read_openings
from saves.rows import row_from
from saves.settings import load_settings
from tests.refusals import read_or_refused
from tests.saves.records import ANNOTATED, UNFINISHED, random_game

seeded = settings(
    max_examples=200,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
BACKGAMMON = replace(
    random_game("backgammon", 3, setup=Setup("money"), most_plies=8), outcome=ANNOTATED.outcome
)
ODD_VALUES = [None, True, -1, 0, 2, 1000, 10**30, -0.5, 1e300, "", "x", "}\n{", [], [[]], {}]


def places_in(value):
    """Each container within a JSON value, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


@pytest.mark.parametrize("record", [ANNOTATED, UNFINISHED, BACKGAMMON], ids=lambda each: each.game)
def test_json_with_any_one_value_changed_is_refused_or_can_be_kept_and_exported(record):
    fields = {"plyboard": 1, **json.loads(msgspec.json.encode(record))}
    for container, key in list(places_in(fields)):
        original = container[key]
        for container[key] in ODD_VALUES:
            for read in read_text(json.dumps(fields)).records:
                row_from(read)
                read_or_refused(Table, read)
                exported = read_text(game_text(read))
                assert exported.skipped == (), (key, container[key])
                assert replay(exported.records[0]).moves == replay(read).moves
        container[key] = original


@pytest.mark.parametrize("name", GAME_NAMES)
@settings(seeded, max_examples=25)
@given(seed=st.integers(0, 10**6), plies=st.integers(1, 300), choice=st.integers(0, 9))
def test_any_game_survives_its_usual_format(name, seed, plies, choice):
    game = load_game(name)
    setup = Setup(game.rule_sets[choice % len(game.rule_sets)], seed=seed)
    record = random_game(name, seed, setup=setup, most_plies=plies)
    reading = read_text(game_text(record))
    assert reading.skipped == ()
    assert [ply for each in reading.records for ply in each.plies] == list(record.plies)


FILES = [game_text(each).encode() for each in (ANNOTATED, UNFINISHED, BACKGAMMON)]
FILES.append(f"# Two\n{ANNOTATED.start}\n{ANNOTATED.start} ;D1 20\n".encode("utf-16"))


@seeded
@given(st.sampled_from(FILES), st.integers(0, 999), st.integers(0, 999), st.binary(max_size=3))
def test_a_file_with_any_bytes_in_it(tmp_path, contents, start, end, between):
    path = tmp_path / "games.txt"
    path.write_bytes(contents[: start % len(contents)] + between + contents[end % len(contents) :])
    reading = read_or_refused(read_file, path)
    openings = read_or_refused(read_openings, path, load_game("chess"))
    assert reading is None or reading.records or reading.skipped
    for record in [*(reading.records if reading else ()), *(openings or ())]:
        assert len(replay(record).moves) == len(record.plies)


def test_a_runaway_line_is_not_quoted_whole():
    (bad,) = read_text(" 1 point match\n Game 1\n a : 0  b : 0\n 1) 31: " + "8/5 " * 999).skipped
    assert len(bad.reason) < 400
    assert bad.reason.endswith("is not a legal play of 31")


class Choices(msgspec.Struct):
    theme: str = "dark"
    size: tuple[int, int] = (800, 600)


@seeded
@given(st.lists(st.sampled_from([*"{}[],:1", '"theme"', '"size"', '"ä"', "[" * 5000, "\udcff"])))
def test_settings_from_any_file_have_their_types(plyboard_home, parts):
    text = '{"size":' + "".join(parts) + "}"
    (plyboard_home / "settings.json").write_bytes(text.encode(errors="surrogateescape"))
    loaded = load_settings(Choices)
    assert msgspec.json.decode(msgspec.json.encode(loaded), type=Choices) == loaded


KEYS = "level depth time nodes eval only without order weights network threads hash book syzygy"
VALUES = "1 3 0 -1 0.5 1e3 nan ٣ 1/2 minimax book+tables worst Shannon a,,b a,, ./a/ x=y"
player_settings = st.sampled_from(
    ["human", "random", "engine", "gnubg", "ponder", "cubeless"]
) | st.builds(
    "{}={}".format,
    st.sampled_from([*KEYS.split(), "name", "uci", "option.Hash"]),
    st.sampled_from(VALUES.split()),
)


@settings(seeded, max_examples=500)
@given(st.lists(player_settings, min_size=1, max_size=3), st.sampled_from([",", " , "]))
def test_any_player_is_refused_or_reads_back(parts, comma):
    if player := read_or_refused(parse_player, comma.join(parts)):
        assert parse_player(str(player)) == player
