"""Stones at rest and in motion. Each has a number, and keeps its colour from hole to hole."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from pygame import Vector2

from engine.games.mancala.position import HOLES, Position, Sowing, hole
from engine.games.mancala.rules import STORE
from gameui.boards import motion
from gameui.boards.mancala import geometry

Heaps = tuple[tuple[int, ...], ...]
"""The stones in each hole, from the bottom up."""

LIFT_SECONDS = 0.18
STONE_SECONDS = 0.21
LONGEST_SOWING_SECONDS = 3.0
PAUSE_SECONDS = 0.3
GATHER_SECONDS = 0.5
GATHER_SPREAD_SECONDS = 0.35
GOLDEN_ANGLE = 137.5


def arranged(heaps: Heaps, counts: Sequence[int]) -> Heaps:
    """Heaps of the given sizes, leaving as many stones as possible where they were."""
    kept = [heap[:count] for heap, count in zip(heaps, counts, strict=True)]
    placed = {stone for heap in kept for stone in heap}
    spare = (stone for stone in range(sum(counts)) if stone not in placed)
    return tuple(
        heap + tuple(next(spare) for _ in range(count - len(heap)))
        for heap, count in zip(kept, counts, strict=True)
    )


@dataclass(frozen=True, slots=True)
class Pose:
    """Where a stone is at a moment. `height` is 1 in the hand; `level` orders those in a heap."""

    time: float
    place: Vector2
    height: float
    level: int


class Choreography:
    """Starts as stones that lie still; `play` adds a move to it."""

    def __init__(self, heaps: Heaps) -> None:
        self.seconds = 0.0
        self.sown_at = 0.0
        self._heaps = [list(heap) for heap in heaps]
        self._first_counts = [len(heap) for heap in heaps]
        self._changes: list[tuple[float, int, int]] = []
        self._tracks = {
            stone: [Pose(0, geometry.stone_place(index, level), 0, level)]
            for index, heap in enumerate(heaps)
            for level, stone in enumerate(heap)
        }

    @property
    def heaps(self) -> Heaps:
        """How the stones lie at the end."""
        return tuple(tuple(heap) for heap in self._heaps)

    def play(self, before: Position, sowing: Sowing, after: Position) -> None:
        self._sow(sowing)
        self.sown_at = self.seconds
        self._gather({pit: hole(before.mover, STORE) for pit in sowing.captured})
        swept = (pit for pit in range(HOLES) if len(self._heaps[pit]) > after.holes[pit])
        self._gather({pit: hole(geometry.side_of(pit), STORE) for pit in swept})

    def counts(self, time: float) -> list[int]:
        counts = self._first_counts.copy()
        for when, index, change in self._changes:
            counts[index] += change * (when <= time)
        return counts

    def poses(self, time: float) -> list[tuple[int, Pose]]:
        """Every stone, the lowest first."""
        poses = ((stone, _pose_at(track, time)) for stone, track in self._tracks.items())
        return sorted(poses, key=lambda pair: (pair[1].height > 0, pair[1].level))

    def _sow(self, sowing: Sowing) -> None:
        """A hand lifts the stones and carries them round, dropping one in each hole."""
        beat = min(STONE_SECONDS, LONGEST_SOWING_SECONDS / len(sowing.path))
        hand = self._take(sowing.source, 0)
        self._carry(hand, sowing.source, LIFT_SECONDS)
        for count, index in enumerate(sowing.path, start=1):
            self.seconds = LIFT_SECONDS + count * beat
            self._drop(hand.pop(), index, self.seconds)
            self._carry(hand, index, self.seconds)

    def _carry(self, hand: list[int], over: int, time: float) -> None:
        middle = geometry.centre(over)
        for level, stone in enumerate(hand):
            spread = geometry.STONE_RADIUS * min(level + 0.3, 9) ** 0.5
            place = middle + Vector2(spread, 0).rotate(level * GOLDEN_ANGLE)
            self._tracks[stone].append(Pose(time, place, 1, level))

    def _gather(self, stores: dict[int, int]) -> None:
        """After a pause, send the stones of each pit to its store in a stream."""
        start = self.seconds + PAUSE_SECONDS
        stones = [(stone, stores[pit]) for pit in stores for stone in self._take(pit, start)]
        for order, (stone, store) in enumerate(stones):
            leaves = start + GATHER_SPREAD_SECONDS * order / len(stones)
            track = self._tracks[stone]
            track.append(Pose(leaves, track[-1].place, 0, track[-1].level))
            self.seconds = leaves + GATHER_SECONDS
            self._drop(stone, store, self.seconds)

    def _take(self, index: int, time: float) -> list[int]:
        stones, self._heaps[index] = self._heaps[index], []
        self._changes.append((time, index, -len(stones)))
        return stones

    def _drop(self, stone: int, index: int, time: float) -> None:
        level = len(self._heaps[index])
        self._heaps[index].append(stone)
        self._changes.append((time, index, 1))
        self._tracks[stone].append(Pose(time, geometry.stone_place(index, level), 0, level))


def _pose_at(track: list[Pose], time: float) -> Pose:
    reached = bisect_right(track, time, key=lambda pose: pose.time)
    if reached == len(track):
        return track[-1]
    start, end = track[reached - 1], track[reached]
    share = motion.progress(time, start.time, end.time - start.time)
    height = start.height + (end.height - start.height) * share
    if start.height == end.height == 0 and start.place != end.place:
        height = motion.lift(share)
    return Pose(time, motion.glide(start.place, end.place, share), height, start.level)
