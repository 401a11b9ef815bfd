import shutil
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.errors import InputError
from engine.games.game import Outcome
from engine.play.record import MatchGame, Ply
from saves.errors import StorageError
from saves.library import UNDO_NANOSECONDS, Library
from saves.rows import row_from
from tests.saves.records import ANNOTATED, UNFINISHED


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


def ids(entries):
    return [entry.id for entry in entries]


def test_a_library_of_format_1_opens_whole(tmp_path):
    path = shutil.copy(Path(__file__).with_name("library-format-1.sqlite3"), tmp_path)
    with Library(Path(path)) as old:
        assert ids(old.search()) == [2, 1]
        assert [old.load(1), old.load(2)] == [ANNOTATED, UNFINISHED]
        assert old.latest_unfinished().id == 2
        old.restore([3])
        assert old.load(3) == ANNOTATED
        assert old.save(UNFINISHED) == 4


def test_the_home_variable_says_where_the_library_is(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYBOARD_HOME", str(tmp_path / "odd ?#% name"))
    with Library() as library:
        library.save(ANNOTATED)
    assert (tmp_path / "odd ?#% name" / "library.sqlite3").exists()


def test_saving_again_replaces_the_game(library):
    game_id = library.save(UNFINISHED)
    longer = replace(UNFINISHED, plies=(*UNFINISHED.plies, Ply("2")))
    assert library.save(longer, game_id) == game_id
    assert library.load(game_id) == longer
    assert [entry.plies for entry in library.search()] == [3]


def test_continue_is_the_last_unfinished_game_played_here(library):
    assert library.latest_unfinished() is None
    first, second = library.save(UNFINISHED), library.save(UNFINISHED)
    library.add_imported([row_from(UNFINISHED)])
    library.save(ANNOTATED)
    assert library.latest_unfinished().id == second
    library.save(UNFINISHED, first)
    assert library.latest_unfinished().id == first
    library.save(replace(UNFINISHED, outcome=Outcome(None, "agreement")), first)
    assert library.latest_unfinished().id == second


def test_results_played_here_leave_out_imports(library):
    played = library.save(ANNOTATED)
    library.add_imported([row_from(ANNOTATED)])
    library.save(replace(ANNOTATED, outcome=None))
    [entry] = library.played_here("chess", 10)
    assert (entry.id, entry.players, entry.result) == (played, ("human", "level=3"), "0-1")


@pytest.mark.parametrize("text", ["samisch", "SÄM club", " 2027.01  0-1 ", "c20", "chess"])
def test_search_ignores_case_accents_and_word_order(library, text):
    wanted, _ = library.save(ANNOTATED), library.save(UNFINISHED)
    assert ids(library.search(text)) == [wanted]
    assert library.count(text) == 1


@pytest.mark.parametrize("name", ["%", "_", "'); DROP TABLE entries; --", '"{a}"\nb', "a\0zz"])
def test_odd_names_stay_text(library, name):
    library.save(ANNOTATED)
    odd = library.save(replace(ANNOTATED, names=(name, "")))
    assert [(entry.id, entry.names[0]) for entry in library.search(name)] == [(odd, name)]


def test_search_by_game_and_page(library):
    saved = [library.save(record) for record in [ANNOTATED, UNFINISHED] * 3]
    assert ids(library.search(game="mancala", limit=2, offset=1)) == [saved[3], saved[1]]


def test_a_deleted_game_comes_back_until_it_expires(library, monkeypatch):
    old, new = library.save(UNFINISHED), library.save(ANNOTATED)
    library.delete([old])
    assert ids(library.search()) == [new]
    assert library.latest_unfinished() is None
    with pytest.raises(InputError, match=f"no game {old}"):
        library.load(old)
    library.restore([old])
    assert library.load(old) == UNFINISHED

    library.delete([old])
    later = time.time_ns() + UNDO_NANOSECONDS + 10**9
    monkeypatch.setattr(time, "time_ns", lambda: later)
    library.delete([new])
    library.restore([old, new])
    assert ids(library.search()) == [new]


def test_a_match_loads_in_order_and_once(library):
    games = [replace(ANNOTATED, match=MatchGame("m", number)) for number in (1, 2, 3)]
    saved = [library.save(game) for game in games[::-1] + games]
    library.save(ANNOTATED)
    assert library.load_match(saved[1]) == games


def test_what_could_not_be_read_back_never_replaces_a_game(library):
    game_id = library.save(ANNOTATED)
    with pytest.raises(StorageError, match="cannot be saved"):
        library.save(replace(ANNOTATED, clocks=(float("inf"), 1.0)), game_id)
    assert library.load(game_id) == ANNOTATED
