"""The options that a chess program can set in our engine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError
from engine.games.book import Book
from engine.games.chess.game import GAME
from engine.games.game import AnyGame
from engine.games.level import Level
from engine.play.aids import if_usable, open_book, open_tablebase
from engine.play.levels import level_options
from engine.play.timing import OVERHEAD_SECONDS
from engine.search.request import MAX_HASH_MEGABYTES, MAX_LINES, MAX_THREADS, Options

MILLISECONDS = 1000
_NO_TEXT = "<empty>"
_RATED = {level.rating: level for level in GAME.levels if level.rating}


@dataclass(frozen=True, slots=True)
class _Spin:
    default: int
    least: int
    most: int

    def __str__(self) -> str:
        return f"type spin default {self.default} min {self.least} max {self.most}"

    def read(self, text: str) -> int:
        return min(max(whole_number(text), self.least), self.most)


@dataclass(frozen=True, slots=True)
class _Check:
    default: bool = False

    def __str__(self) -> str:
        return f"type check default {str(self.default).lower()}"

    def read(self, text: str) -> bool:
        if text.lower() not in ("true", "false"):
            raise InputError(f"expected true or false, not {text!r}")
        return text.lower() == "true"


@dataclass(frozen=True, slots=True)
class _Path:
    """`check` raises InputError if the path is of no use."""

    check: Callable[[AnyGame, str], object]
    default: str = ""

    def __str__(self) -> str:
        return f"type string default {_NO_TEXT}"

    def read(self, text: str) -> str:
        path = "" if text == _NO_TEXT else text
        self.check(GAME, path)
        return path


_OPTIONS: dict[str, _Spin | _Check | _Path] = {
    "Hash": _Spin(Options().hash_megabytes, 1, MAX_HASH_MEGABYTES),
    "Threads": _Spin(1, 1, MAX_THREADS),
    "MultiPV": _Spin(1, 1, MAX_LINES),
    "Move Overhead": _Spin(round(OVERHEAD_SECONDS * MILLISECONDS), 0, 10 * MILLISECONDS),
    "Ponder": _Check(),  # It only tells the program that `go ponder` is understood.
    "UCI_Chess960": _Check(),
    "OwnBook": _Check(),
    "BookFile": _Path(open_book),
    "SyzygyPath": _Path(open_tablebase),
    "UCI_LimitStrength": _Check(),
    "UCI_Elo": _Spin(min(_RATED), min(_RATED), max(_RATED)),
}


def whole_number(text: str) -> int:
    """Some programs send their clocks with a fraction."""
    try:
        return int(float(text) if "." in text else text)
    except ValueError, OverflowError:
        raise InputError(f"expected a number, not {text!r}") from None


class Settings:
    def __init__(self) -> None:
        self._values: dict[str, Any] = {name: kind.default for name, kind in _OPTIONS.items()}

    def declarations(self) -> Iterator[str]:
        return (f"option name {name} {kind}" for name, kind in _OPTIONS.items())

    def set(self, words: list[str]) -> None:
        """Take the words after `setoption`. A number out of range becomes the nearest in it."""
        named, _, value = " ".join([*words, ""]).partition(" value ")
        for name, kind in _OPTIONS.items():
            if named.strip().lower() == f"name {name.lower()}":
                self._values[name] = kind.read(value.strip())
                return
        raise InputError(f"expected name NAME value VALUE, for one of {', '.join(_OPTIONS)}")

    @property
    def options(self) -> Options:
        lines, threads, megabytes = (self._values[name] for name in ("MultiPV", "Threads", "Hash"))
        options = Options(lines=lines, threads=threads, hash_megabytes=megabytes)
        return level_options(self.level, options) if self.level else options

    @property
    def level(self) -> Level | None:
        """The level whose rating is nearest to the one asked for, if strength is limited."""
        rating = min(_RATED, key=lambda rating: abs(rating - self._values["UCI_Elo"]))
        return _RATED[rating] if self._values["UCI_LimitStrength"] else None

    @property
    def overhead(self) -> float:
        return int(self._values["Move Overhead"]) / MILLISECONDS

    @property
    def chess960(self) -> bool:
        return bool(self._values["UCI_Chess960"])

    @property
    def book(self) -> Book | None:
        """With no BookFile, the shipped one."""
        values = self._values
        return if_usable(open_book, GAME, values["BookFile"]) if values["OwnBook"] else None

    @property
    def tablebase(self) -> object:
        return if_usable(open_tablebase, GAME, self._values["SyzygyPath"])
