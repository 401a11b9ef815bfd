"""How a record becomes a row of the library, and what a list shows of it."""

import unicodedata
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from engine.play.record import Record, count_plies
from saves.errors import StorageError

SEARCHED_TAGS = ("Date", "Event", "Site", "ECO", "Opening")

_DECODER = msgspec.json.Decoder(Record)


class Row(NamedTuple):
    """A record ready to store. All fields but the last are columns of `entries`."""

    game: str
    first_name: str
    second_name: str
    first_player: str | None
    second_player: str | None
    result: str
    plies: int
    date: str
    event: str
    helped: bool
    match: str | None
    words: str
    json: bytes


@dataclass(frozen=True, slots=True)
class Entry:
    """A game as a list shows it.

    `plies` leaves out rolls. `date` is as PGN writes it, and `saved` is seconds since 1970.
    """

    id: int
    game: str
    names: tuple[str, str]
    players: tuple[str, str] | None
    result: str
    plies: int
    date: str
    event: str
    helped: bool
    imported: bool
    saved: float


ENTRY_COLUMNS = """id, game, first_name, second_name, first_player, second_player,
    result, plies, date, event, helped, imported, saved_ns"""


def entry_from(columns: tuple[Any, ...]) -> Entry:
    game_id, game, *people, result, plies, date, event, helped, imported, saved_ns = columns
    names = (people[0], people[1])
    players = None if people[2] is None else (people[2], people[3])
    flags = (bool(helped), bool(imported))
    return Entry(game_id, game, names, players, result, plies, date, event, *flags, saved_ns / 1e9)


def row_from(record: Record) -> Row:
    """Raises StorageError rather than store what could not be read back."""
    try:
        json = msgspec.json.encode(record)
        _DECODER.decode(json)
    except (ValueError, TypeError) as error:
        raise StorageError(f"the game cannot be saved: {error}") from error
    tags = record.tags
    players: tuple[str | None, str | None] = record.players or (None, None)
    searched = [record.game, *record.names, record.result]
    searched += [tags[name] for name in SEARCHED_TAGS if name in tags]
    return Row(
        record.game,
        *record.names,
        *players,
        record.result,
        count_plies(record),
        tags.get("Date", ""),
        tags.get("Event", ""),
        record.helped,
        record.match.key if record.match else None,
        folded(" ".join(searched)),
        json,
    )


def record_from(json: bytes, game_id: int) -> Record:
    try:
        return _DECODER.decode(json)
    except (ValueError, TypeError) as error:
        raise StorageError(f"game {game_id} in the library is damaged: {error}") from error


def folded(text: str) -> str:
    """Text without case, accents or control characters, so that "samisch" finds Sämisch."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    kept = (letter for letter in letters if not unicodedata.combining(letter))
    return "".join(letter if letter.isprintable() else " " for letter in kept)
