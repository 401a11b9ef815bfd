"""Writes records as PGN."""

import re
from collections.abc import Iterable, Iterator

import chess

from engine.games.chess.game import GAME
from engine.play.record import Ply, Record
from saves.formats.escapes import tag_text
from saves.formats.pgn.notes import braced, notes_after
from saves.formats.pgn.reader import PLACEHOLDERS, REASON_TAG, UNKNOWN

LINE_WIDTH = 79


def write(records: Iterable[Record], following: str) -> Iterator[str]:
    for record in records:
        board = GAME.position(record.start, record.setup).board
        tags = [tag_text(name, value) for name, value in _tags(record, board).items()]
        tokens = [*braced(record.comment), *_tokens(record.plies, board.ply()), record.result]
        yield "\n".join([*tags, "", *_wrapped(tokens), "", ""])


def _tags(record: Record, start: chess.Board) -> dict[str, str]:
    white, black = (name or UNKNOWN for name in record.names)
    own = {"White": white, "Black": black, "Result": record.result}
    if start.chess960:
        own["Variant"] = "Chess960"
    if start.chess960 or start.fen() != chess.STARTING_FEN:
        own |= {"SetUp": "1", "FEN": start.fen()}
    if clock := record.time_control:
        parts = (clock.seconds, clock.increment)
        seconds, increment = (f"{part:.3f}".rstrip("0").rstrip(".") for part in parts)
        own["TimeControl"] = f"{seconds}+{increment}" if clock.increment else seconds
    if record.outcome and record.outcome.reason:
        own[REASON_TAG] = record.outcome.reason
    others = {
        re.sub(r"^\W|[^\w+#=:-]", "", name, flags=re.ASCII) or "Tag": value
        for name, value in record.tags.items()
        if name not in ("Variant", "SetUp", "FEN")
    }
    # The first mention of a tag fixes its place, and the last its value.
    return PLACEHOLDERS | own | others | own


def _tokens(plies: Iterable[Ply], first_ply: int) -> Iterator[str]:
    """`first_ply` counts from 0 at White's first move."""
    interrupted = True
    for index, ply in enumerate(plies, first_ply):
        yield from braced(ply.preface)
        number = index // 2 + 1
        if index % 2 == 0:
            yield f"{number}. {ply.move}"
        else:
            yield f"{number}... {ply.move}" if interrupted or ply.preface else ply.move
        notes = notes_after(ply)
        yield from notes
        for variation in ply.variations:
            yield from ("(", *_tokens(variation, index), ")")
        interrupted = bool(notes or ply.variations)


def _wrapped(tokens: Iterable[str]) -> list[str]:
    """A comment is never broken, for its line breaks are part of its text."""
    lines: list[str] = []
    for token in tokens:
        if lines and len(lines[-1]) + len(token) < LINE_WIDTH:
            lines[-1] += f" {token}"
        else:
            lines.append(token)
    return lines
