"""Mancala positions as text: `4,4,4,4,4,4,0/4,4,4,4,4,4,0 s`."""

import re

from engine.errors import InputError
from engine.games.game import Side
from engine.games.mancala.position import Position, hole, swept
from engine.games.mancala.rules import MAX_STONES, PITS, STORE

_SIDE_LETTERS = "sn"
_SIDE_NAMES = {"s": Side.FIRST, "south": Side.FIRST, "n": Side.SECOND, "north": Side.SECOND}
_SHAPE = re.compile(r"(?P<south>[^/]*)/(?P<north>[^/]*?)(?P<mover>[a-z]*)")
_EXAMPLE = "4,4,4,4,4,4,0/4,4,4,4,4,4,0 s"


def encode(position: Position) -> str:
    halves = [position.holes[hole(side, 0) : hole(side, STORE) + 1] for side in Side]
    rows = "/".join(",".join(map(str, half)) for half in halves)
    return f"{rows} {_SIDE_LETTERS[position.mover]}"


def decode(text: str, empty_capture: bool) -> Position:
    parts = _SHAPE.fullmatch(text.lower())
    if parts is None:
        raise InputError(f"expected two rows with a slash between them, such as {_EXAMPLE}")
    holes = _half("South", parts["south"]) + _half("North", parts["north"])
    if parts["mover"] not in _SIDE_NAMES:
        raise InputError(f"end with the side to move, s or n, as in {_EXAMPLE}")
    if sum(holes) > MAX_STONES:
        raise InputError(f"too many stones: a position has at most {MAX_STONES}")
    return swept(Position(holes, _SIDE_NAMES[parts["mover"]], empty_capture))


def _half(owner: str, text: str) -> tuple[int, ...]:
    fields = re.split(r" ?, ?| ", text.strip())
    if len(fields) != PITS + 1:
        raise InputError(f"{owner} needs 7 numbers, six pits and a store, not {len(fields)}")
    return tuple(_stones(owner, field) for field in fields)


def _stones(owner: str, field: str) -> int:
    try:
        stones = int(field)
    except ValueError:
        raise InputError(f"{owner} has {field!r} where a number of stones belongs") from None
    if stones < 0:
        raise InputError(f"{owner} has a negative number of stones, {stones}")
    return stones
