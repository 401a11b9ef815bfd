"""Turns one game of a match file into a record."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from engine.errors import InputError
from engine.games.backgammon.game import GAME, MONEY
from engine.games.backgammon.position import Position
from engine.games.backgammon.rules import BACKGAMMON, SINGLE
from engine.games.game import STANDARD, Outcome, Setup, Side
from engine.play.record import Ply, Record
from saves.formats.format import check_length
from saves.formats.mat.splitter import Piece

UNPLAYED = "????"
RIGHT_COLUMN = 20
"""A lone entry that starts this far in is the second side's."""

_ROW_NUMBER = re.compile(r"\s*(\d+)\s?\)")
_ENTRY_START = re.compile(
    r"(?<!\S)(?:\d\d ?:|(?:(?:re)?doubles|takes|accepts|drops|passes|rejects|beavers|raccoons"
    r"|resigns|wins|loses|losses)\b)",
    re.IGNORECASE,
)
_ENDINGS = ("resigns", "wins", "loses", "losses")
_POINTS = re.compile(r"wins +(\d{1,9})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Entry:
    """What one side did in one row. `side` is None if the row has lost its columns."""

    row: str
    side: Side | None
    text: str

    @property
    def word(self) -> str:
        return self.text.split()[0].lower()


def parse(piece: Piece) -> Record:
    check_length("".join(piece.rows))
    if piece.match_length is None:
        raise InputError('no line such as "5 point match" comes before it (0 for money play)')
    if piece.names is None:
        raise InputError('the line with the names and scores, such as "A : 0   B : 0", is missing')
    entries = list(_entries(piece.rows))
    actions = [entry for entry in entries if entry.word not in _ENDINGS]
    setup, start = _start(piece, actions)
    position = start
    plies: list[Ply] = []
    for entry in actions:
        try:
            position = _play(position, entry, plies, is_last=entry is actions[-1])
        except InputError as error:
            raise InputError(f"row {entry.row}: {error}") from None
    return Record(
        game=GAME.name,
        start=GAME.encode(start),
        setup=setup,
        plies=tuple(plies),
        names=piece.names,
        outcome=_outcome(piece, position, entries),
        match=piece.place,
        tags=_kept_tags(piece.tags),
    )


def _kept_tags(tags: dict[str, str]) -> dict[str, str]:
    kept = {name: value for name, value in tags.items() if name not in ("Player 1", "Player 2")}
    if "EventDate" in kept:
        kept.setdefault("Date", kept.pop("EventDate"))
    return kept


def _entries(rows: list[str]) -> Iterator[_Entry]:
    """Prose, such as a footer, is passed over; a numbered row never is."""
    row = "1"
    for index, line in enumerate(rows):
        numbered = _ROW_NUMBER.match(line)
        row, margin = (numbered[1], numbered.end()) if numbered else (row, 0)
        starts = [found.start() for found in _ENTRY_START.finditer(line[margin:])]
        starts = [margin + start for start in starts]
        stray = line[margin : starts[0] if starts else None].strip()
        if stray and not numbered and not re.search(r"\d/\d|\d:\s", line):
            continue
        if stray or len(starts) > len(Side):
            raise InputError(f"row {row}: cannot read {line.strip()[:60]!r}")
        for place, (start, end) in enumerate(zip(starts, [*starts[1:], None], strict=False)):
            side = (
                Side(place)
                if len(starts) > 1
                else _column(line, start, rows[index + 1 : index + 2])
            )
            yield _Entry(row, side, line[start:end].strip())


def _column(line: str, start: int, next_rows: list[str]) -> Side | None:
    if start >= RIGHT_COLUMN:
        return Side.SECOND
    if re.match(r"\s*1\)", line) and any(re.match(r"\s*2\) +\d", row) for row in next_rows):
        return Side.SECOND
    return Side.FIRST if start > 1 else None


def _start(piece: Piece, actions: list[_Entry]) -> tuple[Setup, Position]:
    variation = piece.tags.get("Variation", "Backgammon")
    if variation.lower() != "backgammon":
        raise InputError(f"the variation {variation!r} is not backgammon")
    length = piece.match_length
    if not length:
        setup = Setup(MONEY if piece.has_cube else STANDARD)
        return setup, GAME.position(None, setup)
    if max(piece.score) >= length:
        raise InputError(f"it starts at a score that has already won the {length} point match")
    setup = Setup(f"match-{length}")
    crawford = (
        piece.score.count(length - 1) == 1
        and length - 1 not in (piece.earlier_score or ())
        and piece.tags.get("Crawford", "").lower() != "off"
        # A file that breaks the rule was played without it, or begins after that game.
        and not any(entry.word == "doubles" for entry in actions)
    )
    return setup, replace(GAME.position(None, setup), score=piece.score, crawford=crawford)


def _play(position: Position, entry: _Entry, plies: list[Ply], is_last: bool) -> Position:
    """Add an entry's moves to `plies`, and return the position after them."""
    if position.game_outcome is not None:
        raise InputError(f"{entry.text!r} comes after the end of the game")
    if entry.word in ("beavers", "raccoons"):
        raise InputError("beavers and raccoons are not played here")
    dice, is_roll, checkers = (part.strip() for part in entry.text.partition(":"))
    if position.awaits_opening_roll:
        dice = "".join(sorted(dice, reverse=entry.side is not Side.SECOND))
    elif entry.side is position.mover.other:
        raise InputError(f"{entry.text!r} is out of turn")
    position = _advance(position, dice if is_roll else entry.word, plies)
    if not is_roll or (is_last and checkers.startswith("?")):
        return position
    if is_last and not checkers:
        # Either the roll was blocked, or the game was given up before it was played.
        with suppress(InputError):
            return _advance(position, checkers, plies)
        return position
    return _advance(position, checkers, plies)


def _advance(position: Position, text: str, plies: list[Ply]) -> Position:
    move = GAME.parse_move(position, text)
    plies.append(Ply(GAME.move_text(position, move)))
    return position.after(move)


def _outcome(piece: Piece, end: Position, entries: list[_Entry]) -> Outcome | None:
    win = next((entry for entry in entries if _POINTS.match(entry.text)), None)
    points = int(_POINTS.findall(win.text)[0]) if win else None
    if (on_board := end.game_outcome) is not None:
        # In money play the Jacoby rule may have made a gammon count as a single game.
        jacoby = points == 1 and end.cube == 1 and not piece.match_length
        return replace(on_board, points=1) if jacoby else on_board
    winner = win.side if win else None
    gains = [later - now for later, now in zip(piece.later_score or (), piece.score, strict=False)]
    if gains and min(gains) == 0 < max(gains):
        winner, points = Side(gains.index(max(gains))), points or max(gains)
    if points is None:
        return None
    if winner is None:
        raise InputError('its "Wins" line has lost its indent, which says who won')
    # Some sites count only the points that the winner needed for the match.
    level = min(max(math.ceil(points / end.cube), SINGLE), BACKGAMMON)
    return Outcome(winner, "resignation", level * end.cube)
