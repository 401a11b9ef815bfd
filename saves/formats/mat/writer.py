"""Writes records as a match file. A record that holds a whole match becomes several games."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.errors import InputError
from engine.games.backgammon.moves import CubeAction, Move, Play, Roll
from engine.games.backgammon.position import SIDE_NAMES, START_BOARD, Phase, Position
from engine.games.game import Outcome, Side
from engine.play.record import Record, replay
from saves.formats.escapes import escape, tag_text
from saves.formats.mat.reader import UNPLAYED
from saves.formats.mat.splitter import CUBE_LIMIT_TAG, split

COLUMN_WIDTH = 27
ROW_MARGIN = " " * 5
DROPS = " Drops"

_UNSAFE_IN_NAME = r"[:\r\n]|^[;#]|(?<=\d)\)"


@dataclass(slots=True)
class _Game:
    start: Position
    entries: list[tuple[Side, str]] = field(default_factory=list)
    outcome: Outcome | None = None


def write(records: Iterable[Record], following: str) -> Iterator[str]:
    """Money games under the same rules run on as one session. Each match has its own heading."""
    rules, number = _end_of(following)
    previous: Record | None = None
    totals = [0, 0]
    for record in records:
        games, text = _games(record), ""
        start = games[0].start
        length = start.match_length
        heads = (length, start.has_cube) != rules or (length and not _same_match(previous, record))
        if heads:
            # GNU Backgammon takes tags only here, so a session has those of its first game.
            tags = "".join(f"; {tag}\n" for tag in _tags(record, start))
            text = f"{tags}\n {length} point match\n\n"
            rules, number = (length, start.has_cube), 0
        if heads or previous is None or previous.names != record.names:
            totals = [0, 0]
        for game in games:
            number += 1
            text += _game_text(game, number, record.names, game.start.score if length else totals)
            if game.outcome and game.outcome.winner is not None:
                totals[game.outcome.winner] += game.outcome.points
        previous = record
        yield text


def _same_match(previous: Record | None, record: Record) -> bool:
    if previous is None or previous.match is None or record.match is None:
        return False
    return (record.match.key, record.match.number - 1) == (
        previous.match.key,
        previous.match.number,
    )


def _end_of(text: str) -> tuple[tuple[int | None, bool] | None, int]:
    """The length of the last match and whether it has a cube; and the number of its last game."""
    pieces = list(split(text))
    if not pieces:
        return None, 0
    return (pieces[-1].match_length, pieces[-1].has_cube), pieces[-1].place.number


def _tags(record: Record, start: Position) -> list[str]:
    tags = {"Variation": "Backgammon", **record.tags}
    if "Date" in tags:
        tags.setdefault("EventDate", tags.pop("Date"))
    if not start.has_cube:
        tags[CUBE_LIMIT_TAG] = "1"
    if start.match_length and start.score.count(start.match_length - 1) == 1:
        # A reader takes the first game at match point for the Crawford game.
        tags["Crawford"] = "On" if start.crawford else "Off"
    return [tag_text(re.sub(r'["\s]+', " ", name), value) for name, value in tags.items()]


def _games(record: Record) -> list[_Game]:
    played = replay(record)
    start = played.positions[0]
    games = [_Game(start.new_game() if start.awaits_opening_roll else start)]
    if not start.awaits_opening_roll:
        games[0].entries.append(_opening_entry(start))
    for before, move, after in zip(
        played.positions, played.moves, played.positions[1:], strict=False
    ):
        if games[-1].outcome is not None:
            games.append(_Game(before.new_game()))
        _enter(games[-1].entries, before, move, after)
        games[-1].outcome = after.game_outcome
    last = games[-1]
    if record.outcome is not None and (last.outcome is None or not start.match_length):
        last.outcome = record.outcome
    return games


def _opening_entry(start: Position) -> tuple[Side, str]:
    usual = (start.board, start.cube, start.phase) == (START_BOARD, 1, Phase.PLAYING)
    if not usual or start.dice is None or start.dice[0] == start.dice[1]:
        raise InputError("a match file cannot start from a set-up position: use .json")
    return _rolled(start)


def _rolled(position: Position) -> tuple[Side, str]:
    assert position.dice is not None
    return position.roller, f"{position.dice[0]}{position.dice[1]}: {UNPLAYED}"


def _enter(entries: list[tuple[Side, str]], before: Position, move: Move, after: Position) -> None:
    match move:
        case Roll():
            entries.append(_rolled(after))
        case Play():
            steps = " ".join(f"{step.source}/{step.target}{'*' * step.hits}" for step in move.steps)
            entries[-1] = (before.mover, entries[-1][1].replace(UNPLAYED, steps))
        case CubeAction.DOUBLE:
            entries.append((before.mover, f" Doubles => {2 * before.cube}"))
        case CubeAction.TAKE:
            entries.append((before.mover, " Takes"))
        case CubeAction.PASS:
            entries.append((before.mover, DROPS))


def _game_text(game: _Game, number: int, names: tuple[str, str], score: Iterable[int]) -> str:
    left, right = (
        f"{escape(name, _UNSAFE_IN_NAME) or side_name} : {points}"
        for name, side_name, points in zip(names, SIDE_NAMES, score, strict=True)
    )
    cells = [text for _, text in game.entries]
    if game.entries and game.entries[0][0] is Side.SECOND:
        cells.insert(0, "")
    last_rows = []
    if game.outcome is not None and game.outcome.winner is not None:
        wins = f" Wins {game.outcome.points} point{'s' * (game.outcome.points != 1)}"
        if game.outcome.winner is Side.FIRST:
            last_rows.append(ROW_MARGIN + wins)
        elif cells[-1:] == [DROPS]:
            # GNU Backgammon misreads a drop that has nothing to its right.
            cells.append(wins)
        else:
            last_rows.append(ROW_MARGIN + _columns("", wins))
    rows = [
        f"{index // 2 + 1:3}) {_columns(*cells[index : index + 2])}"
        for index in range(0, len(cells), 2)
    ]
    return "\n".join([f" Game {number}", f" {left:30} {right}", *rows, *last_rows, "", ""])


def _columns(left: str, right: str = "") -> str:
    return f"{left:{COLUMN_WIDTH}} {right}".rstrip()
