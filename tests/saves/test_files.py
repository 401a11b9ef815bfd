"""Our JSON, openings, and what holds for every format."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.record import MAX_NESTING, Ply, replay
from saves import files
from saves.appending import Appender
from saves.files import game_text, read_file, read_text, write_games
from saves.formats import load_format
from saves.openings import read_openings
from saves.rows import row_from
from tests.reference import data_path
from tests.saves.records import ANNOTATED, CHESS_START, UNFINISHED, random_game

VERSION_1 = """{"plyboard":1,"game":"mancala","start":"3,3,3,3,3,3,0/3,3,3,3,3,3,0 s",
"setup":{"rules":"empty-capture","stones":3,"dice":null,"seed":null},
"plies":[{"move":"4"},{"move":"1"}],"players":["human","depth=4,time=0.5"]}"""


def as_json(*records):
    return "".join(load_format("own").write(records, None))


def test_a_file_of_version_1_opens_whole():
    assert read_text(VERSION_1).records == (UNFINISHED,)


def test_json_holds_every_game_whole(tmp_path):
    records = (ANNOTATED, *(random_game(name, 1, most_plies=200) for name in GAME_NAMES))
    write_games(tmp_path / "all.json", records)
    assert read_file(tmp_path / "all.json").records == records


@pytest.mark.parametrize("indent", [None, 2])
def test_json_may_be_indented_or_gathered_in_a_list(indent):
    objects = [json.loads(as_json(record)) for record in (ANNOTATED, UNFINISHED)]
    one_by_one = "\n".join(json.dumps(each, indent=indent, sort_keys=True) for each in objects)
    for text in (one_by_one, json.dumps(objects, indent=indent)):
        assert read_text(text) == files.Reading((ANNOTATED, UNFINISHED), ())


def nested(depth):
    ply = Ply("1")
    for _ in range(depth):
        ply = Ply("1", variations=((ply,),))
    return replace(UNFINISHED, plies=(ply,))


def nested_text(depth):
    """Too deep for the encoder to write."""
    line = '[{"move":"1","variations":[' * depth + "]}]" * depth
    return as_json(nested(0)).replace('[{"move":"1"}]', line)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (as_json(UNFINISHED)[:60], "not a valid Plyboard game"),
        ('{"game": "chess"}', 'lacks "plyboard"'),
        (VERSION_1.replace('"plyboard":1', '"plyboard":2'), "newer Plyboard"),
        (VERSION_1.replace('"move":"1"', '"move":"4"'), "ply 2: '4' is not a legal move"),
        (VERSION_1.replace("mancala", "go"), "unknown game 'go'"),
        (as_json(ANNOTATED).replace("Nc3", "Nc4"), "a variation at ply 2"),
        (as_json(ANNOTATED).replace('"seconds":300.0', '"seconds":-1'), "seconds"),
        (as_json(nested(MAX_NESTING + 1)), "nested more than"),
        (nested_text(2_000), "nested more than"),
        (nested_text(50_000), "nested more than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_json_game_is_reported_and_its_neighbours_come_in(bad, cause):
    reading = read_text(f"{as_json(ANNOTATED)}{bad}\n{as_json(nested(MAX_NESTING))}")
    assert reading.records == (ANNOTATED, nested(MAX_NESTING))
    [skipped] = reading.skipped
    assert skipped.game == 2
    assert cause in skipped.reason


def test_a_file_cannot_name_a_program_to_run():
    [record] = read_text(as_json(replace(ANNOTATED, players=("human", "uci=some/tool")))).records
    assert (record.players, record.tags["SecondPlayer"]) == (None, "uci=some/tool")


def test_a_game_of_many_plies_needs_no_recursion():
    shuffle = tuple(map(Ply, ["Nf3", "Nf6", "Ng1", "Ng8"] * 500))
    record = replace(ANNOTATED, plies=shuffle)
    for text in (game_text(record), as_json(record)):
        assert read_text(text).records[0].plies == shuffle


@pytest.mark.parametrize("name", ["games.PGN", "games.jsonl"])
def test_games_are_appended_even_to_a_file_without_a_last_line_end(tmp_path, name):
    path, record = tmp_path / name, random_game("chess", 1, most_plies=10)
    Appender(path).check("chess")
    assert not path.exists()
    Appender(path).append(record)
    path.write_bytes(path.read_bytes().rstrip())
    Appender(path).append(record)
    assert read_file(path).records == (record, record)


@pytest.mark.parametrize(
    ("name", "cause"), [("a.pgn", "end the name in .json"), ("no/a.json", "No such file")]
)
def test_a_file_that_cannot_be_written_is_refused_beforehand(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        Appender(tmp_path / name).check("mancala")


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (game_text(ANNOTATED).encode("cp1252"), "not in UTF-8"),
        (game_text(ANNOTATED).encode("utf-16"), "not in UTF-8"),
        (game_text(UNFINISHED).encode(), "another format"),
    ],
    ids=["windows-1252", "utf-16", "json"],
)
def test_no_game_is_appended_where_it_would_spoil_the_file(tmp_path, contents, cause):
    (tmp_path / "a.pgn").write_bytes(contents)
    with pytest.raises(InputError, match=cause):
        Appender(tmp_path / "a.pgn").append(ANNOTATED)
    assert (tmp_path / "a.pgn").read_bytes() == contents


@pytest.mark.parametrize("second", [replace(ANNOTATED, start="nonsense"), UNFINISHED])
def test_a_failed_export_leaves_the_old_file(tmp_path, second):
    (tmp_path / "a.pgn").write_text("precious")
    with pytest.raises(InputError):
        write_games(tmp_path / "a.pgn", [ANNOTATED, second])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.pgn").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 256 MB"):
        read_file(tmp_path / "huge.pgn")


def test_openings_from_pgn():
    openings = read_openings(data_path("chess/openings/balanced_8moves.pgn"), load_game("chess"))
    assert len({opening.plies for opening in openings}) == 400
    assert {(len(opening.plies), opening.outcome) for opening in openings} == {(16, None)}


def test_openings_from_positions(tmp_path):
    path, chess = tmp_path / "openings.epd", load_game("chess")
    path.write_text(f'# two\r\n\r\n {CHESS_START[:-4]} id "1. e4";\n{CHESS_START}\n', "utf-8-sig")
    assert [opening.start for opening in read_openings(path, chess)] == [CHESS_START] * 2
    path.write_text(f"{CHESS_START}\nnonsense")
    with pytest.raises(InputError, match="line 2"):
        read_openings(path, chess)


def test_openings_of_another_game_are_refused(tmp_path):
    write_games(tmp_path / "a.json", [UNFINISHED])
    with pytest.raises(InputError, match="game 1 is mancala, not chess"):
        read_openings(tmp_path / "a.json", load_game("chess"))


SAMPLES = [
    game_text(ANNOTATED),
    as_json(ANNOTATED),
    game_text(random_game("backgammon", 3, setup=Setup("match-3"), most_plies=14)),
]
edits = st.tuples(
    st.integers(0, 2000), st.integers(0, 6), st.text('(){}[]":;*-/.$ \n019aN²٣', max_size=4)
)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.sampled_from(SAMPLES), st.lists(edits, min_size=1, max_size=3))
def test_damaged_text_gives_a_clear_error_or_games_that_work(text, changes):
    for place, removed, inserted in changes:
        place %= len(text)
        text = text[:place] + inserted + text[place + removed :]
    records = ()
    with suppress(InputError):
        records = read_text(text).records
    for record in records:
        row_from(record)
        assert replay(read_text(game_text(record)).records[0]).moves == replay(record).moves
