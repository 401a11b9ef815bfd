import os
import re
import subprocess

import pytest
from msgspec.structs import replace

from engine.errors import InputError
from engine.games.game import Outcome, Setup, Side
from engine.play.record import Ply, replay
from saves.appending import Appender
from saves.files import game_text, read_file, read_text, write_games
from tests.reference import data_path, peer
from tests.saves.records import random_game

# The winner's column and points, with r for a resignation, as GNU Backgammon reads them.
GAMES = {
    "dailygammon_3pt.txt": "L1 L2r",
    "galaxy_3pt_resigned.txt": "L1 L4r",
    "galaxy_9pt.txt": "R2 L4 L4 R1 L2",
    "gnubg_5pt_crawford.mat": "L2 L2 R1r R1 R4r",
    "gnubg_money_session.mat": "R1 R1 L4r L1 R2 R1",
    "gnubg_resignation.mat": "R1r L2r L3r",
    "studio_5pt.txt": "R2 R1 L1 L2r L2r",
    "xg_style_11pt.txt": "R2r L4 L2r R2 L2r L4r",
}
CLEAN = """; [Event "Club night"]

 3 point match

 Game 1
 Left side : 0                  Right : 0
  1)                             31: 8/5 6/5
  2) 66: 24/18 24/18 13/7 13/7   21: 13/11 6/5
  3)  Doubles => 2                Takes
  4) 43: 13/9 13/10
                                  Wins 2 points

 Game 2
 Left side : 0                  Right : 2
  1) 65: 24/18 18/13             42: 8/4 6/4
      Wins 1 point

 Game 3
 Left side : 1                  Right : 2
  1) 21: 13/11 24/23             61: 13/7 8/7
  2)  Doubles => 2                Drops
      Wins 1 point
"""


def results(records):
    outcomes = [record.outcome for record in records]
    return " ".join(
        f"{'LR'[each.winner]}{each.points}{'r' * (each.reason == 'resignation')}"
        for each in outcomes
    )


def essence(records):
    return [(each.start, each.setup, each.plies, each.names, each.outcome) for each in records]


def through_gnubg(path):
    """The games of a file, as GNU Backgammon reads them and writes them again."""
    again = path.with_name("again.mat")
    commands = f"set jacoby off\nimport mat {path.name}\nexport match mat {again.name}\n"
    done = subprocess.run(
        [peer("gnubg"), "--tty", "--quiet", "--no-rc"],
        input=commands,
        cwd=path.parent,
        env=os.environ | {"HOME": str(path.parent)},
        text=True,
        capture_output=True,
        timeout=60,
    )
    assert not re.search("warning|invalid|illegal|unrecog", done.stdout + done.stderr, re.I)
    reading = read_file(again)
    assert reading.skipped == ()
    return reading.records


def positions(records):
    return [(replay(each).positions, each.names, each.outcome) for each in records]


@pytest.mark.parametrize(("name", "expected"), GAMES.items())
def test_real_files_read_and_survive_export(name, expected, tmp_path):
    reading = read_file(data_path(f"backgammon/files/{name}"))
    assert (results(reading.records), reading.skipped) == (expected, ())
    write_games(tmp_path / "match.mat", reading.records)
    assert essence(read_file(tmp_path / "match.mat").records) == essence(reading.records)
    for record in reading.records:
        assert essence(read_text(game_text(record)).records) == essence([record])


@pytest.mark.parametrize("name", GAMES)
def test_gnubg_reads_back_real_matches(name, tmp_path):
    records = read_file(data_path(f"backgammon/files/{name}")).records
    write_games(tmp_path / "match.mat", records)
    assert positions(through_gnubg(tmp_path / "match.mat")) == positions(records)


def test_gnubg_reads_back_appended_money_games(tmp_path):
    records = [random_game("backgammon", seed, setup=Setup("money")) for seed in range(8)]
    for evening in (records[:5], records[5:]):
        file = Appender(tmp_path / "session.mat")
        for record in evening:
            file.append(record)
    assert essence(read_file(tmp_path / "session.mat").records) == essence(records)
    assert positions(through_gnubg(tmp_path / "session.mat")) == positions(records)


def test_games_with_and_without_a_cube_keep_their_rules_in_one_file(tmp_path):
    rules = ["standard", "money", "money", "standard"]
    records = [random_game("backgammon", 2, setup=Setup(each)) for each in rules]
    write_games(tmp_path / "exported.mat", records)
    for record in records:
        Appender(tmp_path / "appended.mat").append(record)
    for path in tmp_path.iterdir():
        assert [record.setup.rules for record in read_file(path).records] == rules


def test_a_record_of_a_whole_match_is_written_game_by_game(tmp_path):
    match = random_game("backgammon", 3, setup=Setup("match-7"))
    write_games(tmp_path / "match.mat", [match])
    games = read_file(tmp_path / "match.mat").records
    assert len(games) > 1
    assert tuple(ply for game in games for ply in game.plies) == match.plies
    assert positions(through_gnubg(tmp_path / "match.mat")) == positions(games)


def test_colour_codes_round_any_line_or_all_are_a_clear_error():
    lines = CLEAN.split("\n")
    coloured = [f"\x1b[1;32m{line}\x1b[0m" for line in lines]
    for at, line in enumerate(coloured):
        with pytest.raises(InputError, match=f"line {at + 1} has a terminal's colour codes"):
            read_text("\n".join([*lines[:at], line, *lines[at + 1 :]]))
    with pytest.raises(InputError, match="colour codes"):
        read_text("\n".join(coloured))


def test_the_crawford_game_is_the_first_at_match_point():
    records = read_text(CLEAN).records
    assert results(records) == "R2r L1r L1"
    assert [replay(record).positions[0].crawford for record in records] == [False, True, False]
    assert [record.match.number for record in records] == [1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.replace("24/18 24/18 13/7 13/7", "24/18(2) 13/7(2)").replace("24/18 18/13", "24/13"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" " * 8, "\t"),
        CLEAN.replace("3 point match", "3 Point Match"),
        re.sub("(?<=\\S) +", " ", CLEAN),
        f"My match\n\n{CLEAN}\nLeft wins the next one\n",
    ],
)
def test_text_as_people_save_it_reads_like_clean_text(text):
    assert essence(read_text(text).records) == essence(read_text(CLEAN).records)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("42: 8/4 6/4", "42: 8/4 6/3", "row 1: '8/4 6/3' is not a legal play"),
        ("42: 8/4 6/4", "47: 8/4 8/1", "a roll is two dice"),
        ("65: 24/18", "sixty-five 24/18", "cannot read"),
        (" Left side : 0                  Right : 2\n", "", "names and scores"),
        ("Right : 2\n  1) 65", "Right : 3\n  1) 65", "already won"),
    ],
)
def test_a_bad_game_is_reported_and_its_neighbours_come_in(old, new, cause):
    reading = read_text(CLEAN.replace(old, new))
    assert [record.match.number for record in reading.records] == [1, 3]
    [skipped] = reading.skipped
    assert skipped.game == 2
    assert cause in skipped.reason


@pytest.mark.parametrize("name", ['"A": 1 {b}\nGame 2', "; [x", "1) 5 point match", "李 &#58;"])
def test_names_and_tags_stay_text(name):
    record = replace(read_text(CLEAN).records[0], names=(name, name), tags={"Event": name})
    [again] = read_text(game_text(record)).records
    assert (again.names, again.tags["Event"], again.plies) == (record.names, name, record.plies)


@pytest.mark.parametrize("outcome", [None, Outcome(Side.SECOND, "resignation", 2)])
@pytest.mark.parametrize("plies", [0, 5, 6])
def test_a_game_without_a_cube_may_stop_anywhere(plies, outcome):
    record = replace(random_game("backgammon", 1, most_plies=plies), outcome=outcome)
    assert essence(read_text(game_text(record)).records) == essence([record])


def test_a_resignation_within_a_match_ends_one_game():
    match = random_game("backgammon", 1, setup=Setup("match-5"), most_plies=2)
    match = replace(match, plies=(*match.plies, Ply("White resigns a gammon"), *match.plies))
    first, second = read_text(game_text(match)).records
    assert (results([first]), replay(second).positions[0].score) == ("R2r", (0, 2))


def test_a_set_up_position_needs_json(tmp_path):
    record = random_game("backgammon", 1, start="qp4lwQCyzvMAAA", most_plies=4)
    with pytest.raises(InputError, match=r"use \.json"):
        write_games(tmp_path / "game.mat", [record])
    assert list(tmp_path.iterdir()) == []
    assert read_text(game_text(record)).records == (record,)
