"""Reads the words after `go`."""

import contextlib
import itertools
from dataclasses import dataclass

import chess

from engine.errors import InputError
from engine.games.chess.notation import parse_move
from engine.games.chess.position import Position
from engine.play.timing import TimeLeft, move_limits
from engine.play.uci.settings import MILLISECONDS, whole_number
from engine.search.request import MAX_DEPTH, MAX_NODES, MAX_SECONDS, Limits

_LONGEST = MAX_SECONDS * MILLISECONDS
_RANGES = {
    "depth": (1, MAX_DEPTH),
    "nodes": (1, MAX_NODES),
    "mate": (1, MAX_DEPTH),
    "movetime": (1, _LONGEST),
    "movestogo": (0, _LONGEST),
    **dict.fromkeys(("wtime", "btime", "winc", "binc"), (0, _LONGEST)),
}


@dataclass(frozen=True, slots=True)
class Go:
    """`mate` ends the search at a win in that many moves. `root_moves` may be empty for all."""

    limits: Limits
    root_moves: tuple[chess.Move, ...]
    mate: int | None
    infinite: bool
    ponder: bool


def parse_go(words: list[str], position: Position, overhead: float) -> Go:
    """The program waits for a move whatever it sent, so what makes no sense is passed over."""
    numbers = {}
    for word, following in itertools.pairwise(words):
        if word in _RANGES:
            with contextlib.suppress(InputError):
                least, most = _RANGES[word]
                numbers[word] = min(max(whole_number(following), least), most)
    limits = _limits(numbers)
    if clock := _clock(numbers, position.board.turn):
        limits = move_limits(limits, clock, overhead)
    infinite, ponder = "infinite" in words, "ponder" in words
    if words and not infinite and not ponder and "searchmoves" not in words:
        limits = limits if clock else move_limits(limits, None)
    return Go(limits, _root_moves(words, position), numbers.get("mate"), infinite, ponder)


def _limits(numbers: dict[str, int]) -> Limits:
    depth = numbers.get("depth")
    if "mate" in numbers and depth is None:
        depth = min(2 * numbers["mate"], MAX_DEPTH)
    seconds = numbers["movetime"] / MILLISECONDS if "movetime" in numbers else None
    return Limits(depth, seconds, numbers.get("nodes"))


def _clock(numbers: dict[str, int], turn: chess.Color) -> TimeLeft | None:
    own, other = ("w", "b") if turn == chess.WHITE else ("b", "w")
    if f"{own}time" not in numbers:
        return None
    keys = (f"{own}time", f"{other}time", f"{own}inc")
    left, opponent, increment = (numbers.get(key, 0) / MILLISECONDS for key in keys)
    return TimeLeft(left, opponent, increment, numbers.get("movestogo") or None)


def _root_moves(words: list[str], position: Position) -> tuple[chess.Move, ...]:
    moves = []
    for word in words[words.index("searchmoves") :] if "searchmoves" in words else ():
        with contextlib.suppress(InputError):
            moves.append(parse_move(position, word))
    return tuple(dict.fromkeys(moves))
