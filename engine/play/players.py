"""Who plays a side, and the text that says so: `human`, `level=3`, `depth=4,time=0.5`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path, PurePath

from engine.errors import InputError, check_choice
from engine.games.game import AnyGame
from engine.games.level import MOST_LEVELS
from engine.search.request import Limits, MoveOrder, Options, check_count
from engine.search.techniques import MINIMAX, Technique, parse_techniques

MAX_PLAYER_LENGTH = 2_000
GNUBG_DEEPEST = 5
_OPTION_PREFIX = "option."
_SETTING = re.compile(r"(?:[^,]|,,)+")  # A comma inside a value is written twice.


class Kind(StrEnum):
    HUMAN = "human"
    RANDOM = "random"
    ENGINE = "engine"
    UCI = "uci"
    GNUBG = "gnubg"


_FLAGS = ("ponder", "cubeless")
_LIMITS = ("depth", "time", "nodes")
_OWN = (
    "eval",
    "only",
    "without",
    "threads",
    "hash",
    "book",
    "syzygy",
    "order",
    "weights",
    "network",
)
_SETTINGS: dict[Kind, tuple[str, ...]] = {
    Kind.HUMAN: ("name",),
    Kind.RANDOM: ("name",),
    Kind.ENGINE: ("level", *_LIMITS, *_OWN, *_FLAGS, "name"),
    Kind.UCI: (*_LIMITS, "ponder", "name"),
    Kind.GNUBG: ("depth", "name"),
}
_TITLES = {
    Kind.HUMAN: "Human",
    Kind.RANDOM: "Random",
    Kind.ENGINE: "Plyboard",
    Kind.GNUBG: "GNU Backgammon",
}
_ONLY_GAME = {Kind.UCI: "chess", Kind.GNUBG: "backgammon"}


@dataclass(frozen=True, slots=True)
class Player:
    """`str` gives the text that `parse_player` reads back.

    `command` and `uci_options` belong to an outside UCI engine. With `ponder`, an engine
    thinks on its opponent's time. `book` and `syzygy` name a user's own file and folders.
    A `level`, from 1, takes the place of limits and options.
    """

    kind: Kind = Kind.ENGINE
    limits: Limits = field(default_factory=Limits)
    options: Options = field(default_factory=Options)
    ponder: bool = False
    command: str = ""
    uci_options: tuple[tuple[str, str], ...] = ()
    name: str = ""
    book: str = ""
    syzygy: str = ""
    level: int | None = None

    @property
    def is_human(self) -> bool:
        return self.kind is Kind.HUMAN

    @property
    def is_repeatable(self) -> bool:
        """Whether the same game so far always gets the same move, given no clock."""
        is_timed = self.limits.seconds is not None or self.limits == Limits()
        return not is_timed and not self.ponder and self.options.threads == 1

    @property
    def title(self) -> str:
        """A name for boards and score sheets, such as `Plyboard (depth=4)`."""
        if self.name:
            return self.name
        maker = _TITLES.get(self.kind) or PurePath(self.command).stem
        settings = ", ".join(self._settings())
        return f"{maker} ({settings})" if settings else maker

    def check(self, game: AnyGame) -> None:
        """Raise InputError if this player cannot play `game`."""
        if _ONLY_GAME.get(self.kind, game.name) != game.name:
            raise InputError(f"a {self.kind} player plays {_ONLY_GAME[self.kind]}, not {game.name}")
        if self.ponder and game.has_dice:
            raise InputError(f"no engine can ponder in {game.name}: the dice come first")
        check_count(f"a level in {game.name}", self.level, len(game.levels))
        game.check_options(self.options)

    def __str__(self) -> str:
        parts = [*self._settings(), *([f"name={self.name}"] if self.name else [])]
        if self.kind is Kind.UCI:
            parts.insert(0, f"uci={self.command}")
        elif self.kind is not Kind.ENGINE or not parts:
            parts.insert(0, self.kind)
        return ",".join(part.replace(",", ",,") for part in parts)

    def _settings(self) -> Iterator[str]:
        limits, options, usual = self.limits, self.options, Options()
        values = {
            "level": self.level,
            "depth": limits.depth,
            "time": limits.seconds and repr(float(limits.seconds)).removesuffix(".0"),
            "nodes": limits.nodes,
            "eval": options.evaluation,
            "only": None if options.only is None else _joined(options.only),
            "without": _joined(options.without) if options.without else None,
            "order": options.order != usual.order and options.order,
            "weights": "/".join(map(str, options.weights)),
            "network": options.network,
            "threads": options.threads != usual.threads and options.threads,
            "hash": options.hash_megabytes != usual.hash_megabytes and options.hash_megabytes,
            "book": self.book,
            "syzygy": self.syzygy,
        }
        yield from (f"{key}={value}" for key, value in values.items() if value)
        yield from (f"{_OPTION_PREFIX}{key}={value}" for key, value in self.uci_options)
        flags = {"ponder": self.ponder, "cubeless": options.cubeless}
        yield from (flag for flag, is_set in flags.items() if is_set)


HUMAN = Player(Kind.HUMAN)


def parse_player(text: str) -> Player:
    """Read `human`, `random` or comma-separated settings. Raises InputError."""
    if len(text) > MAX_PLAYER_LENGTH:
        raise InputError(f"a player has at most {MAX_PLAYER_LENGTH:,} characters")
    settings = _split(text)
    kind = _kind(settings)
    player = Player(kind, command=settings.pop(kind, None) or "")
    if (kind is Kind.UCI) != bool(player.command):
        example = "uci=stockfish" if kind is Kind.UCI else f"{kind} alone"
        raise InputError(f"write this player as {example}")
    for key, value in settings.items():
        if kind is Kind.UCI and key.startswith(_OPTION_PREFIX):
            option = (key.removeprefix(_OPTION_PREFIX), _value(key, value))
            player = replace(player, uci_options=(*player.uci_options, option))
        else:
            check_choice(f"{kind} setting", key, _SETTINGS[kind])
            player = _with_setting(player, key, value)
    if kind is Kind.GNUBG and (player.limits.depth or 0) > GNUBG_DEEPEST:
        raise InputError(f"gnubg searches to depth {GNUBG_DEEPEST} at most")
    if player.level and (others := sorted(settings.keys() - {"level", "name"})):
        raise InputError(f"a level makes its own settings: write level or {others[0]}, not both")
    return player


def _split(text: str) -> dict[str, str | None]:
    settings: dict[str, str | None] = {}
    for part in filter(str.strip, _SETTING.findall(text)):
        key, equals, value = (piece.strip() for piece in part.replace(",,", ",").partition("="))
        word, dot, option = key.partition(".")
        key = word.lower() + dot + option
        if key in settings:
            raise InputError(f"the player {text!r} sets {key} twice")
        if not value.isprintable():
            raise InputError(f"{key} holds a character that cannot be printed")
        settings[key] = value if equals else None
    if not settings:
        raise InputError("a player is human, random, level=3, or settings such as depth=4,time=0.5")
    return settings


def _kind(settings: dict[str, str | None]) -> Kind:
    kinds = [kind for kind in Kind if kind in settings]
    if len(kinds) > 1:
        raise InputError(f"a player cannot be both {kinds[0]} and {kinds[1]}")
    key, value = next(iter(settings.items()))
    if not kinds and value is None and key not in _SETTINGS[Kind.ENGINE]:
        raise InputError(
            f"unknown player {key!r}; write human, random, engine, gnubg, uci=PROGRAM, level=3"
            " or settings such as depth=4,time=0.5"
        )
    return kinds[0] if kinds else Kind.ENGINE


def _with_setting(player: Player, key: str, value: str | None) -> Player:
    if key in _FLAGS:
        if value is not None:
            raise InputError(f"{key} takes no value")
        if key == "ponder":
            return replace(player, ponder=True)
        return replace(player, options=replace(player.options, cubeless=True))
    text = _value(key, value)
    if key == "name":
        return replace(player, name=text)
    if key == "book":
        return replace(player, book=text)
    if key == "syzygy":
        return replace(player, syzygy=text)
    if key == "level":
        level = _number(int, key, text)
        check_count(key, level, MOST_LEVELS)
        return replace(player, level=level)
    if key in _LIMITS:
        return replace(player, limits=_with_limit(player.limits, key, text))
    return replace(player, options=_with_option(player.options, key, text))


def _with_limit(limits: Limits, key: str, text: str) -> Limits:
    if key == "time":
        return replace(limits, seconds=_number(float, key, text, "a number of seconds"))
    count = _number(int, key, text)
    return replace(limits, depth=count) if key == "depth" else replace(limits, nodes=count)


def _with_option(options: Options, key: str, text: str) -> Options:
    match key:
        case "eval":
            return replace(options, evaluation=text.lower())
        case "only":
            return replace(options, only=parse_techniques(text.split("+")))
        case "without":
            return replace(options, without=parse_techniques(text.split("+")))
        case "order":
            check_choice("move order", text.lower(), list(MoveOrder))
            return replace(options, order=MoveOrder(text.lower()))
        case "weights":
            weights = (_number(int, "a weight", part) for part in text.split("/"))
            return replace(options, weights=tuple(weights))
        case "network":
            return replace(options, network=Path(text))
        case "threads":
            return replace(options, threads=_number(int, key, text))
        case _:
            return replace(options, hash_megabytes=_number(int, key, text))


def _value(key: str, value: str | None) -> str:
    if not value:
        raise InputError(f"{key} needs a value, as in {key}=...")
    return value


def _number[T](read: Callable[[str], T], key: str, text: str, what: str = "a whole number") -> T:
    try:
        return read(text)
    except ValueError:
        raise InputError(f"{key} must be {what}, not {text!r}") from None


def _joined(techniques: frozenset[Technique]) -> str:
    return "+".join(sorted(techniques)) or MINIMAX
