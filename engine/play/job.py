"""What a computer player is asked, and how it can fail."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from engine.games.game import AnyGame
from engine.play.experience import PastGame
from engine.play.players import Player
from engine.play.timing import TimeLeft


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    """Choose a move at the last of `positions`, to which `moves` led.

    Jobs with the same `seat` share what their player remembers. `seed` drives a player that
    chooses by chance, and tells nothing of the dice. An `endless` job has no default time:
    it runs to the player's limits, or until it is stopped. Only a job `in_play` may be
    answered from a book. `past` is the experience to draw on. Our own engine keeps to the
    `root_moves`, if there are any.
    """

    game: AnyGame
    player: Player
    positions: tuple[Any, ...]
    moves: tuple[Any, ...] = ()
    seat: Hashable = None
    clock: TimeLeft | None = None
    seed: int = 0
    endless: bool = False
    in_play: bool = False
    past: tuple[PastGame, ...] = ()
    root_moves: tuple[Any, ...] = ()

    @property
    def position(self) -> Any:
        return self.positions[-1]


class Fault(StrEnum):
    """Ways to lose that are not the game's own. Each reads after "wins by"."""

    ILLEGAL = "an illegal move"
    TIMEOUT = "timeout"
    CRASH = "an engine crash"
    STALL = "an engine stall"


class PlayerError(Exception):
    """A computer player failed. The message is one line, fit to show as it is."""

    def __init__(self, message: str, fault: Fault = Fault.CRASH) -> None:
        super().__init__(message)
        self.fault = fault
