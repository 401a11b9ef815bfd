"""Plyboard's own format, which holds any game whole: one JSON object a line."""

import json
import re
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from engine.errors import InputError
from engine.play.clock import parse_time_control
from engine.play.players import Kind, parse_player
from engine.play.record import MAX_NESTING, Ply, Record, Replay, replay, replay_line
from saves.formats.format import TOO_DEEP, Format, check_length

VERSION = 1
MAX_NAG = 999

_OBJECT_START = re.compile(r"\s*[\[,]\s*(?=\{)|[\s\]`]*")
_NEXT_OBJECT = re.compile(r'^[ \t]*(?=\{"|\{\s*"plyboard")|^(?=\{)|\Z', re.MULTILINE)
_WHOLE_LINE = re.compile(r'^\{"plyboard".*+(?=\n\{"plyboard")', re.MULTILINE)
_FIRST_OBJECT = re.compile(r'\{\s*"')


class _Envelope(msgspec.Struct):
    plyboard: int | None = None


def split(text: str) -> Iterator[str]:
    """The objects may also be indented, or gathered in a list. A broken one is a bad game."""
    decoder = json.JSONDecoder()
    first = _FIRST_OBJECT.search(text)
    start = first.start() if first else len(text)
    while start < len(text):
        try:
            line = _WHOLE_LINE.match(text, start)
            end = line.end() if line else decoder.raw_decode(text, start)[1]
        except ValueError, RecursionError:
            end = next(_NEXT_OBJECT.finditer(text, start + 1)).end()
        yield text[start:end]
        start = next(_OBJECT_START.finditer(text, end)).end()


def parse(text: str) -> Record:
    check_length(text)
    try:
        version = msgspec.json.decode(text, type=_Envelope).plyboard
        record = msgspec.json.decode(text, type=Record) if version == VERSION else None
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except msgspec.DecodeError as error:
        raise InputError(f"not a valid Plyboard game: {error}") from None
    if record is None and version is not None and version > VERSION:
        raise InputError("it is from a newer Plyboard; update Plyboard to read it")
    if record is None:
        raise InputError(f'not a Plyboard game: it lacks "plyboard": {VERSION}')
    if clock := record.time_control:
        parse_time_control(f"{clock.seconds}+{clock.increment}")
    played = replay(record)
    record = replace(record, start=played.game.encode(played.positions[0]))
    return _without_programs(replace(record, plies=_checked(record.plies, played, nesting=0)))


def _checked(plies: tuple[Ply, ...], played: Replay, nesting: int) -> tuple[Ply, ...]:
    """The line with every variation found legal, and each move as its game writes it."""
    if nesting > MAX_NESTING:
        raise InputError(TOO_DEEP)
    game, checked = played.game, []
    texts = game.line_texts(played.positions[0], played.moves)
    for number, (ply, text, before) in enumerate(zip(plies, texts, played.positions, strict=False)):
        if not all(0 <= nag <= MAX_NAG for nag in ply.nags):
            raise InputError(f"ply {number + 1}: a NAG is from 0 to {MAX_NAG}")
        try:
            lines = [(line, replay_line(game, before, line)) for line in ply.variations if line]
        except InputError as error:
            raise InputError(f"a variation at ply {number + 1}: {error}") from None
        variations = tuple(_checked(line, side_line, nesting + 1) for line, side_line in lines)
        checked.append(replace(ply, move=text, variations=variations))
    return tuple(checked)


def _without_programs(record: Record) -> Record:
    """A file must not choose a program that resuming its game would run."""
    if record.players is None or not any(map(_may_name_program, record.players)):
        return record
    noted = dict(zip(("FirstPlayer", "SecondPlayer"), record.players, strict=True))
    return replace(record, players=None, tags={**record.tags, **noted})


def _may_name_program(player: str) -> bool:
    try:
        return bool(parse_player(player).command)
    except InputError:
        return Kind.UCI in player.lower()


def write(records: Iterable[Record], following: str) -> Iterator[str]:
    for record in records:
        fields = {"plyboard": VERSION, **msgspec.to_builtins(record)}
        yield msgspec.json.encode(fields).decode() + "\n"


FORMAT = Format(None, split, parse, write)
