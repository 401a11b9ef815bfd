"""Checkers and dice in motion."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from pygame import Vector2

from engine.games.backgammon.moves import FACES, Step
from engine.games.backgammon.position import Position
from engine.games.backgammon.rules import BAR
from engine.games.game import Side
from gameui.boards import motion
from gameui.boards.backgammon import geometry

Counts = list[list[int]]
"""For each side, its checkers on each place."""

WATCHED_SECONDS = 0.38
"""One step of a play that is new to the person."""
OWN_SECONDS = 0.16
DROPPED_SECONDS = 0.001
HIT_SECONDS = 0.34
THROW_SECONDS = 0.6
OPENING_SECONDS = 1.5
BLOCKED_SECONDS = 1.0
CUBE_SECONDS = 0.4

_TUMBLES = 7
_SPIN = 400
_THROW = Vector2(1.3, 2.2)


@dataclass(frozen=True, slots=True)
class Hop:
    """One checker's way between two places, and between the slots `start` and `end`."""

    side: Side
    source: int
    target: int
    start: Vector2
    end: Vector2
    leaves: float
    seconds: float

    @property
    def lands(self) -> float:
        return self.leaves + self.seconds


class Hops:
    """The roller's steps from a position, one after another, and the checkers that they hit."""

    def __init__(self, before: Position, steps: Iterable[Step] = (), pace: float = 1) -> None:
        self.hops: list[Hop] = []
        self._first = [before.checkers(side) for side in Side]
        for order, step in enumerate(steps):
            self._add(before.roller, step.source, step.target, order * pace, pace)
            if step.hits:
                lands = self.hops[-1].lands
                self._add(before.roller.other, BAR - step.target, BAR, lands, HIT_SECONDS)

    def _add(self, side: Side, source: int, target: int, leaves: float, seconds: float) -> None:
        counts = self.counts(float("inf"))[side]
        start = geometry.slot(side, source, counts[source] - 1)
        end = geometry.slot(side, target, counts[target])
        self.hops.append(Hop(side, source, target, start, end, leaves, seconds))

    @property
    def seconds(self) -> float:
        return max((hop.lands for hop in self.hops), default=0.0)

    def counts(self, time: float) -> Counts:
        """The checkers that lie still."""
        counts = [list(first) for first in self._first]
        for hop in self.hops:
            counts[hop.side][hop.source] -= time >= hop.leaves
            counts[hop.side][hop.target] += time >= hop.lands
        return counts

    def flying(self, time: float) -> Iterator[tuple[Side, Vector2, float]]:
        """Each checker in the air: its side, where it is, and how high."""
        for hop in self.hops:
            if hop.leaves <= time < hop.lands:
                share = motion.progress(time, hop.leaves, hop.seconds)
                yield hop.side, motion.glide(hop.start, hop.end, share), motion.lift(share)


def tumble(face: int, which: int, side: Side, share: float) -> tuple[int, Vector2, float]:
    """A thrown die `share` of its way: the face up, its offset from rest, and its angle."""
    left = (1 - share) ** 2
    turns = int(left * _TUMBLES)
    shown = random.Random(f"{face} {which} {turns}").choice(FACES) if turns else face
    offset = Vector2(_THROW.x * (1 - 0.5 * which), _THROW.y * geometry.towards(side))
    return shown, offset * left, _SPIN * left * (1 if which else -0.8)
