"""Everything that can happen in a game: rolls, plays, cube actions and resignations."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from engine.games.backgammon import rules
from engine.games.game import Side

Board = tuple[int, ...]
Dice = tuple[int, int]

FACES = range(1, 7)


@dataclass(frozen=True, slots=True)
class Roll:
    """The larger die is first, but in the opening roll each side throws one, in their order."""

    first: int
    second: int

    @property
    def dice(self) -> Dice:
        return max(self.first, self.second), min(self.first, self.second)


@dataclass(frozen=True, slots=True)
class Step:
    """One checker moved by one die, in the mover's numbering: 25 is the bar and 0 is off."""

    source: int
    die: int
    hits: bool = False

    @property
    def target(self) -> int:
        return max(self.source - self.die, rules.OFF)


@dataclass(frozen=True, slots=True)
class Play:
    """A whole turn's steps, in an order in which they can be made. None if the roll is blocked."""

    steps: tuple[Step, ...]


class CubeAction(Enum):
    DOUBLE = "double"
    TAKE = "take"
    PASS = "pass"


@dataclass(frozen=True, slots=True)
class Resign:
    """`side` gives up the present game as a single game (1), gammon (2) or backgammon (3).

    Either side may do so at any time, so it is never listed among the legal moves.
    """

    side: Side
    level: int = rules.SINGLE


Move = Roll | Play | CubeAction | Resign


def turned(board: Board) -> Board:
    """The board as the other side sees it."""
    return tuple([-count for count in reversed(board)])


def stepped(board: Board, *steps: Step) -> Board:
    """The board after these steps, still as the mover sees it."""
    counts = list(board)
    for step in steps:
        rules.make_step(counts, step.source, step.die)
    return tuple(counts)


class _Plays:
    def __init__(self) -> None:
        self.by_board: dict[Board, Play] = {}

    def collect(self, board: list[int], path: int) -> None:
        self.by_board.setdefault(tuple(board), Play(_steps(path)))


@functools.lru_cache(maxsize=4096)
def _steps(path: int) -> tuple[Step, ...]:
    if not path:
        return ()
    source, die, hit = rules.latest_step(path)
    return (*_steps(path >> rules.STEP_BITS), Step(source, die, bool(hit)))


@functools.lru_cache(maxsize=64)
def legal_plays(board: Board, dice: Dice) -> Mapping[Board, Play]:
    """One play for each board that the roll can leave, as the mover sees it."""
    plays = _Plays()
    rules.collect_plays(list(board), *dice, plays)
    return frozendict(plays.by_board)
