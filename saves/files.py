"""Reading and writing game files, and the same text on the clipboard."""

import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import charset_normalizer

from engine.errors import InputError
from engine.play.record import Record
from saves.disk import explained, replace_file
from saves.formats import SUFFIXES, format_seen_in, format_to_write, load_format, suffixes_for

MAX_FILE_MEGABYTES = 256
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 10**6
MAX_REASON_CHARACTERS = 300
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True, slots=True)
class Skipped:
    """A game that could not be read. `game` is its place in the file, from 1."""

    game: int
    reason: str

    def __str__(self) -> str:
        return f"game {self.game}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Reading:
    records: tuple[Record, ...]
    skipped: tuple[Skipped, ...]


def text_of(path: Path) -> str:
    """A user's file as text. Raises InputError."""
    data = bytes_of(path)
    # Moves look like noise to the library's test for garbled text, so that is switched off.
    text = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if text is None:
        raise InputError(f"{path} is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


def bytes_of(path: Path) -> bytes:
    """Raises InputError."""
    too_large = InputError(f"{path} is larger than the limit of {MAX_FILE_MEGABYTES} MB")
    with explained("read", path), path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
            raise too_large
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise too_large
    return data


def plain_lines(text: str) -> str:
    """The text with one kind of line end, and no byte-order mark: joined files have several."""
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def split_games(text: str) -> tuple[Callable[[Any], Record], list[Any]]:
    """One piece for each game, and the function that reads a piece. Raises InputError."""
    text = plain_lines(text)
    kind = format_seen_in(text) or load_format("pgn")
    pieces = list(kind.split(text))
    if not pieces:
        raise InputError("no game found: expected PGN, a backgammon match or Plyboard's JSON")
    return kind.parse, pieces


def split_file(path: Path) -> tuple[Callable[[Any], Record], list[Any]]:
    """Like `split_games`, with the file's name in any error."""
    text = text_of(path)
    try:
        return split_games(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_games(parse: Callable[[Any], Record], pieces: Iterable[Any], first: int = 1) -> Reading:
    """Read pieces from `split_games`, of which the first is game number `first` of its file."""
    records, skipped = [], []
    for number, piece in enumerate(pieces, first):
        try:
            records.append(parse(piece))
        except InputError as error:
            skipped.append(Skipped(number, _brief(str(error))))
    return Reading(tuple(records), tuple(skipped))


def _brief(reason: str) -> str:
    """A reason may quote a whole runaway line, and has its cause at one end or the other."""
    half = MAX_REASON_CHARACTERS // 2
    return reason if len(reason) <= MAX_REASON_CHARACTERS else f"{reason[:half]}…{reason[-half:]}"


def read_text(text: str) -> Reading:
    """The games in a text of any format. Raises InputError if it holds none, good or bad."""
    return parse_games(*split_games(text))


def read_file(path: Path) -> Reading:
    """Like `read_text`. It works in this process: for a large file, see `saves.importing`."""
    return parse_games(*split_file(path))


def game_text(record: Record) -> str:
    """A game for the clipboard, in the usual format for its kind."""
    usual = load_format(SUFFIXES[suffixes_for(record.game)[0]])
    try:
        return "".join(usual.write([record], ""))
    except InputError:
        return "".join(load_format("own").write([record], ""))


def write_games(path: Path, records: Iterable[Record]) -> int:
    """Make or replace a file, in the format that its suffix names, and count the games.

    It holds one record at a time. After an InputError the file is as it was.
    """
    later, count = iter(records), 0
    if (first := next(later, None)) is None:
        raise InputError("there are no games to write")

    def checked() -> Iterator[Record]:
        nonlocal count
        for record in itertools.chain([first], later):
            format_to_write(path, record.game)
            count += 1
            yield record

    texts = format_to_write(path, first.game).write(checked(), "")
    replace_file(path, (text.encode() for text in texts))
    return count
