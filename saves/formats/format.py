"""What every file format provides."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError
from engine.play.record import MAX_NESTING, Record

MAX_GAME_CHARACTERS = 2_000_000
TOO_DEEP = f"variations are nested more than {MAX_NESTING} deep"


@dataclass(frozen=True, slots=True)
class Format:
    """`game` is the only one that the format holds, or None if it holds all.

    `split` cuts a text into pieces, one a game, which can be sent to other processes.
    `parse` reads one piece, and raises InputError if that game is bad.
    `write` gives one text a record, each before it takes the next record. Its second argument is
    the text that they are to follow.
    """

    game: str | None
    split: Callable[[str], Iterator[Any]]
    parse: Callable[[Any], Record]
    write: Callable[[Iterable[Record], str], Iterator[str]]

    def holds(self, game: str) -> bool:
        return self.game in (None, game)


def check_length(text: str) -> None:
    if len(text) > MAX_GAME_CHARACTERS:
        raise InputError(f"the game is longer than {MAX_GAME_CHARACTERS:,} characters")
