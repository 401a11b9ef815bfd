"""Positions as text: GNU Backgammon's Position ID and Match ID, and eXtreme Gammon's XGID.

The first side is GNU Backgammon's player 1, and the upper-case side of an XGID.
"""

import base64
import re
from dataclasses import replace
from typing import NamedTuple

from engine.errors import InputError
from engine.games.backgammon import rules
from engine.games.backgammon.moves import FACES, Board, Dice, turned
from engine.games.backgammon.position import (
    MAX_CUBE,
    MAX_MATCH_LENGTH,
    SIDE_NAMES,
    START_BOARD,
    Phase,
    Position,
)
from engine.games.game import Side

_POSITION_BYTES = 10
_MATCH_BYTES = 9
_CENTRED = 3
_NO_GAME, _PLAYING, _OVER, _RESIGNED, _DROPPED = range(5)
_STATES = {
    Phase.OPENING: _NO_GAME,
    Phase.PLAYING: _PLAYING,
    Phase.DOUBLED: _PLAYING,
    Phase.BORNE_OFF: _OVER,
    Phase.RESIGNED: _RESIGNED,
    Phase.PASSED: _DROPPED,
}
_PLAYERS = (Side.SECOND, Side.FIRST)

_GNU_IDS = re.compile(
    r"(?i:(?:GNU ?(?:bg|Backgammon) )?(?:Position )?ID ?: ?)?(?P<board>[A-Za-z0-9+/]{14})(?:==)?"
    r"(?:(?: ?: ?| (?i:Match ID ?: ?)?)(?P<match>[A-Za-z0-9+/]{12}))?"
)
_XGID = re.compile(
    r"(?i:XGID ?[=:] ?)?(?P<board>[-a-pA-P]{26}):(?P<cube>\d{1,2}):(?P<owner>-1|0|1):(?P<turn>-?1)"
    r":(?P<dice>\d\d|[DBR]):(?P<first>\d{1,5}):(?P<second>\d{1,5}):(?P<rule>\d)"
    r":(?P<length>\d{1,5})(?::\d+)?"
)


class _MatchFields(NamedTuple):
    """A Match ID, from its lowest bit up. `no_cube` is ours: other programs skip that bit."""

    cube_log: int
    owner: int
    roller: int
    crawford: int
    state: int
    decider: int
    doubled: int
    resigned: int
    first_die: int
    second_die: int
    length: int
    score_0: int
    score_1: int
    no_jacoby: int
    no_cube: int


_WIDTHS = _MatchFields(4, 2, 1, 1, 3, 1, 1, 2, 3, 3, 15, 15, 15, 1, 1)


def position_id(position: Position) -> str:
    sides = (position.roller.other, position.roller)
    bits = "".join("1" * count + "0" for side in sides for count in position.checkers(side)[1:])
    return _to_text(int(bits[::-1], 2), _POSITION_BYTES)


def match_id(position: Position) -> str:
    owner = position.cube_owner
    first_die, second_die = position.dice or (0, 0)
    fields = _MatchFields(
        cube_log=position.cube.bit_length() - 1,
        owner=_CENTRED if owner is None else _PLAYERS.index(owner),
        roller=_PLAYERS.index(position.roller),
        crawford=position.crawford,
        state=_STATES[position.phase],
        decider=_PLAYERS.index(position.mover),
        doubled=position.phase is Phase.DOUBLED,
        resigned=position.resigned,
        first_die=first_die,
        second_die=second_die,
        length=position.match_length,
        score_0=position.score[_PLAYERS[0]],
        score_1=position.score[_PLAYERS[1]],
        no_jacoby=True,
        no_cube=not position.has_cube,
    )
    bits = 0
    for value, width in zip(reversed(fields), reversed(_WIDTHS), strict=True):
        bits = bits << width | value
    return _to_text(bits, _MATCH_BYTES)


def read_position(text: str, match_length: int = 0) -> Position:
    """Read and check any of the forms. `match_length` is for a bare Position ID."""
    if found := _XGID.fullmatch(text):
        position = _from_xgid(found)
    elif found := _GNU_IDS.fullmatch(text):
        board = _read_board(found["board"])
        bare = Position(board, match_length=match_length)
        position = _from_match_id(board, found["match"]) if found["match"] else bare
    elif text.upper().startswith("XGID"):
        raise InputError(
            "an XGID has 26 places (- or a letter up to p), then 9 fields after colons"
        )
    else:
        raise InputError(
            "a backgammon position is a 14-character Position ID, with or without a colon"
            " and a 12-character Match ID, or an XGID"
        )
    _check_checkers(position)
    if rules.loss(position.board):
        position = replace(position, phase=Phase.BORNE_OFF, dice=None, resigned=0)
    _check_match(position)
    return position


def _to_text(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _to_bits(text: str) -> int:
    return int.from_bytes(base64.b64decode(text + "=" * (-len(text) % 4)), "little")


def _read_board(text: str) -> Board:
    bits = f"{_to_bits(text):0{8 * _POSITION_BYTES}b}"[::-1]
    counts = [len(run) for run in bits.split("0")]
    if sum(counts) > 2 * rules.CHECKERS:
        raise InputError(f"the Position ID has {sum(counts)} checkers; a side has at most 15")
    if any(counts[2 * rules.BAR :]):
        raise InputError("the Position ID has checkers beyond the board; is it mistyped?")
    theirs = [*reversed(counts[: rules.BAR]), 0]
    ours = [0, *counts[rules.BAR : 2 * rules.BAR]]
    for point, (own, other) in enumerate(zip(ours, theirs, strict=True)):
        if own and other:
            raise InputError(f"both sides have checkers on point {point}")
    return tuple(own - other for own, other in zip(ours, theirs, strict=True))


def _read_dice(first: int, second: int) -> Dice | None:
    if first == second == 0:
        return None
    if first not in FACES or second not in FACES:
        raise InputError(f"dice show 1 to 6, not {first} and {second}")
    return max(first, second), min(first, second)


def _from_match_id(board: Board, text: str) -> Position:
    bits = _to_bits(text)
    values = []
    for width in _WIDTHS:
        bits, value = divmod(bits, 1 << width)
        values.append(value)
    fields = _MatchFields(*values)
    if fields.owner not in (0, 1, _CENTRED) or fields.state > _DROPPED:
        raise InputError("the Match ID names no valid cube owner or game state; is it mistyped?")
    dice = _read_dice(fields.first_die, fields.second_die)
    phase = _phase(fields, at_start=board == START_BOARD and dice is None)
    if phase is Phase.DOUBLED and dice is not None:
        raise InputError("a double cannot be offered after the roll")
    return Position(
        board=board,
        roller=_PLAYERS[fields.roller],
        phase=phase,
        dice=dice if phase is Phase.PLAYING else None,
        has_cube=not fields.no_cube,
        cube=1 << fields.cube_log,
        cube_owner=None if fields.owner == _CENTRED else _PLAYERS[fields.owner],
        match_length=fields.length,
        score=(fields.score_1, fields.score_0),
        crawford=bool(fields.crawford),
        resigned=max(fields.resigned, rules.SINGLE) if phase is Phase.RESIGNED else 0,
    )


def _phase(fields: _MatchFields, at_start: bool) -> Phase:
    if fields.state == _NO_GAME and at_start and not fields.cube_log:
        return Phase.OPENING
    if fields.state == _RESIGNED:
        return Phase.RESIGNED
    if fields.state == _DROPPED:
        return Phase.PASSED
    return Phase.DOUBLED if fields.doubled else Phase.PLAYING


def _from_xgid(found: re.Match[str]) -> Position:
    board = tuple(_xgid_count(letter) for letter in found["board"])
    if board[0] > 0 or board[rules.BAR] < 0:
        raise InputError("the XGID has checkers on their opponent's bar")
    if found["dice"] in "BR":
        raise InputError("beavers and raccoons are not played")
    doubled = found["dice"] == "D"
    sides = {"1": Side.FIRST, "-1": Side.SECOND}
    roller, length = sides[found["turn"]], int(found["length"])
    return Position(
        board=board if roller is Side.FIRST else turned(board),
        roller=roller,
        phase=Phase.DOUBLED if doubled else Phase.PLAYING,
        dice=None if doubled else _read_dice(*map(int, found["dice"])),
        cube=1 << int(found["cube"]),
        cube_owner=sides.get(found["owner"]),
        match_length=length,
        score=(int(found["first"]), int(found["second"])),
        crawford=length > 0 and found["rule"] == "1",
    )


def _xgid_count(letter: str) -> int:
    if letter == "-":
        return 0
    count = ord(letter.lower()) - ord("a") + 1
    return count if letter.isupper() else -count


def _check_checkers(position: Position) -> None:
    for side in Side:
        count = sum(position.checkers(side)[1:])
        if count > rules.CHECKERS:
            raise InputError(f"{SIDE_NAMES[side]} has {count} checkers; a side has at most 15")
    if rules.rearmost(position.board) == rules.OFF:
        raise InputError("the side on roll has no checkers left")


def _check_match(position: Position) -> None:
    length, best = position.match_length, max(position.score)
    if length > MAX_MATCH_LENGTH:
        raise InputError(f"a match is to at most {MAX_MATCH_LENGTH} points, not {length}")
    if position.cube > MAX_CUBE or best >= 1 << _WIDTHS.score_0:
        raise InputError(f"the cube and the scores cannot pass {MAX_CUBE:,}")
    if length and best >= length and position.game_outcome is None:
        raise InputError(f"a score of {best} has already won a match to {length}")
    if position.crawford and not (length and best >= length - 1):
        raise InputError("it is the Crawford game only when a side needs one point for the match")
    if position.phase is Phase.DOUBLED and not replace(position, phase=Phase.PLAYING).may_double:
        raise InputError(f"{SIDE_NAMES[position.roller]} has doubled but has no right to")
