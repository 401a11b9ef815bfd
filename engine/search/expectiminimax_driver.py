"""Runs `expectiminimax` from Python: ranks the plays of a roll, under limits and on threads."""

import hashlib
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.compiled import aligned_zeros, new
from engine.search.control import Control
from engine.search.expectiminimax import (
    CACHE_ENTRY_BYTES,
    UNBOUNDED,
    Judge,
    Walk,
    amend_slot,
    search_slot,
)
from engine.search.request import MAX_NODES, MoveOrder, Request
from engine.search.techniques import Technique

DEFAULT_TECHNIQUES = frozenset(
    {
        Technique.DEEPENING,
        Technique.ORDERING,
        Technique.TRANSPOSITIONS,
        Technique.STAR,
        Technique.FILTERS,
        Technique.TABLES,
    }
)

_BEFORE_THE_ROLL = -1
_SHARED_DEPTH = 2
"""Less than this is over before a helper thread has started."""
_GENERATION_SHIFT = 40
"""Above the bits that pick a cache entry, so that forgetting does not change which collide."""


class SearchEndedError(Exception):
    """The control or the node limit ended the search."""


@dataclass(frozen=True, slots=True)
class Filter:
    """Keep at most `count` plays, and only those within `margin` of the best."""

    count: int
    margin: float


@dataclass(frozen=True, slots=True)
class Rules[S]:
    """What the driver needs of a game whose positions are `S`.

    `put` writes a position into slot 0 of a stack. `root_filters` pick the plays to search at
    depth 2, 3 and so on, the last for all depths beyond; `inner_filter` is for every other roll.
    """

    new_stack: Callable[[], Any]
    put: Callable[[Any, S], None]
    roll_chances: Sequence[float]
    root_filters: Sequence[Filter]
    inner_filter: Filter


@dataclass(frozen=True, slots=True)
class Ranked:
    """The play at `index`, with its `score` for the side that plays and its result's worth."""

    index: int
    score: float
    worth: np.ndarray


class Cache:
    """Memory for the worth of positions, shared by all threads."""

    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        count = 1 << ((megabytes << 20) // CACHE_ENTRY_BYTES).bit_length() - 1
        self.entries = aligned_zeros(count * CACHE_ENTRY_BYTES, np.uint8).reshape(count, -1)


def new_walk(roll_chances: Sequence[float]) -> Walk:
    walk = new(Walk)
    walk.roll_count = len(roll_chances)
    walk.roll_chances[: len(roll_chances)] = roll_chances
    return walk


def set_out(walk: Walk, inner: Filter | None, cache: Cache | None, control: Control) -> None:
    """Make a walk ready to search. The caller keeps `cache` and `control` alive."""
    walk.filters = np.bool_(inner is not None)
    walk.filter_count, walk.filter_margin = (inner.count, inner.margin) if inner else (1, 0.0)
    walk.cache_address = cache.entries.ctypes.data if cache else 0
    walk.cache_entries = len(cache.entries) if cache else 0
    walk.stop_address, walk.node_limit = control.flag_address, MAX_NODES
    walk.nodes, walk.aborted = 0, np.False_


class Expectiminimax[S]:
    """Every search raises SearchEndedError once the limits are reached."""

    def __init__(self, rules: Rules[S], judge: Judge[Any]) -> None:
        self._rules, self._judge = rules, judge
        self._workers = [(new_walk(rules.roll_chances), rules.new_stack())]
        self._walk, self.stack = self._workers[0]
        self._worth, self.recorder = self._walk.worth, self._walk.recorder
        self._cache: Cache | None = None
        self._generation = 0

    @property
    def nodes(self) -> int:
        return int(self._walk.nodes)

    def begin(self, request: Request[Any, Any], control: Control, context: bytes) -> None:
        """`context` stands for all the judge's settings: only equal ones share cached worth."""
        options = request.options
        self._request, self._control = request, control
        self._techniques = options.techniques(DEFAULT_TECHNIQUES)
        if self._cache is None or self._cache.megabytes != options.hash_megabytes:
            self._cache = Cache(options.hash_megabytes)
        filtered = bytes([Technique.FILTERS in self._techniques])
        digest = hashlib.sha256(context + filtered).digest()
        self._salt = int.from_bytes(digest[:7]) ^ self._generation << _GENERATION_SHIFT
        self._set_out(self._walk, control)
        self._walk.node_limit = request.limits.nodes or MAX_NODES
        self._walk.nodes, self.recorder.address = 1, 0

    def forget(self) -> None:
        self._generation += 1

    def static_worth(self, position: S) -> np.ndarray:
        """Neither counted nor limited."""
        with self._uncounted(Control()):
            return self.worth(position, 0)

    def worth(self, position: S, depth: int) -> np.ndarray:
        """A position's worth if the side on roll rolls, looking `depth` turns ahead."""
        self.recorder.events = self.recorder.entered = self.recorder.level = 0
        with self._helped([position], depth):
            self._search(position, depth, UNBOUNDED)
        return np.array(self._worth[depth])

    def rank(
        self,
        results: Sequence[S],
        depth: int,
        earlier: Sequence[Ranked],
        rescore: Callable[[np.ndarray], float] | None,
    ) -> list[Ranked]:
        """Rank plays, best first, by the `results` that they leave. Some poor ones may be left out.

        `earlier` is the ranking at `depth - 1`, if there was one. `rescore` turns a worth into
        the number to rank by, where that is not the search's own score; there are no cut-offs
        between the plays then.
        """
        if Technique.FILTERS in self._techniques and depth > 1 and not earlier:
            earlier = self.rank(results, depth - 1, (), rescore)
        indices = self._ordered(self._candidates(len(results), depth, earlier))
        self.recorder.events = self.recorder.entered = 0
        self.recorder.level = 1  # This loop is the root.
        ranking: list[Ranked] = []
        with self._helped([results[index] for index in indices], depth - 1):
            for index in indices:
                alpha = -UNBOUNDED if rescore else self._worst_of_use(ranking, depth)
                score = -self._search(results[index], depth - 1, -alpha)
                if score > alpha:
                    worth = self._worth[depth - 1].copy()
                    amend_slot(self.stack, self._judge, worth)
                    ranking.append(Ranked(index, rescore(worth) if rescore else score, worth))
        return sorted(ranking, key=lambda ranked: (-ranked.score, ranked.index))

    def typical_turn(self, position: S, depth: int) -> tuple[int, int]:
        """The middling one of the likeliest rolls, and the slot of its best play. Not counted."""
        chances = self._rules.roll_chances
        top = max(chances)
        likeliest = [roll for roll, chance in enumerate(chances) if chance == top]
        self._rules.put(self.stack, position)
        with self._uncounted(self._control):
            likeliest.sort(key=lambda roll: self._search_slot(1, UNBOUNDED, roll)[0])
            roll = likeliest[len(likeliest) // 2]
            return roll, self._search_slot(depth, UNBOUNDED, roll)[1]

    def _candidates(self, count: int, depth: int, earlier: Sequence[Ranked]) -> list[int]:
        order = [ranked.index for ranked in earlier]
        if Technique.FILTERS in self._techniques and earlier:
            keep = self._root_filter(depth)
            close = sum(ranked.score > earlier[0].score - keep.margin for ranked in earlier)
            return order[: max(min(close, keep.count), self._request.options.lines)]
        if Technique.ORDERING in self._techniques:
            return list(dict.fromkeys([*order, *range(count)]))
        return list(range(count))

    def _ordered(self, best_first: list[int]) -> list[int]:
        order = self._request.options.order
        if order is MoveOrder.RANDOM:
            return random.Random(0).sample(best_first, len(best_first))
        return best_first[::-1] if order is MoveOrder.WORST else best_first

    def _root_filter(self, depth: int) -> Filter:
        filters = self._rules.root_filters
        return filters[min(depth - 2, len(filters) - 1)]

    def _worst_of_use(self, ranking: Sequence[Ranked], depth: int) -> float:
        """A play that scores no more than this is neither shown nor wanted by the next depth."""
        lines = self._request.options.lines
        if Technique.STAR not in self._techniques or len(ranking) < lines or depth == 1:
            return -UNBOUNDED
        scores = sorted((ranked.score for ranked in ranking), reverse=True)
        if Technique.FILTERS not in self._techniques or depth == self._request.limits.depth:
            return scores[lines - 1]
        return min(scores[lines - 1], scores[0] - self._root_filter(depth + 1).margin)

    def _search(self, position: S, depth: int, beta: float) -> float:
        self._rules.put(self.stack, position)
        return self._search_slot(depth, beta, _BEFORE_THE_ROLL)[0]

    def _search_slot(self, depth: int, beta: float, roll: int) -> tuple[float, int]:
        found = search_slot(self._walk, self.stack, self._judge, depth, beta, roll)
        if found[1] < 0:
            raise SearchEndedError
        return found

    def _set_out(self, walk: Walk, control: Control) -> None:
        techniques = self._techniques
        inner = self._rules.inner_filter if Technique.FILTERS in techniques else None
        set_out(
            walk, inner, self._cache if Technique.TRANSPOSITIONS in techniques else None, control
        )
        walk.star = np.bool_(Technique.STAR in techniques)
        walk.ordering = np.bool_(Technique.ORDERING in techniques)
        walk.shuffles = np.bool_(self._request.options.order is MoveOrder.RANDOM)
        walk.reverses = np.bool_(self._request.options.order is MoveOrder.WORST)
        walk.cache_salt = self._salt

    @contextmanager
    def _uncounted(self, control: Control) -> Iterator[None]:
        walk = self._walk
        before = walk.nodes, walk.node_limit, walk.stop_address, walk.recorder.address
        walk.node_limit, walk.stop_address, walk.recorder.address = (
            MAX_NODES,
            control.flag_address,
            0,
        )
        try:
            yield
        finally:
            walk.nodes, walk.node_limit, walk.stop_address, walk.recorder.address = before

    @contextmanager
    def _helped(self, positions: Sequence[S], depth: int) -> Iterator[None]:
        """Meanwhile, other threads search the same positions, each from another roll on.

        They only fill the cache, so the result is the same for any number of threads. A limit on
        nodes is kept exactly by leaving them out.
        """
        threads = self._request.options.threads
        alone = Technique.TRANSPOSITIONS not in self._techniques or self._request.limits.nodes
        if threads == 1 or depth < _SHARED_DEPTH or alone:
            yield
            return
        while len(self._workers) < threads:
            self._workers.append((new_walk(self._rules.roll_chances), self._rules.new_stack()))
        done, helpers = Control(), []
        for number, (walk, stack) in enumerate(self._workers[1:threads], 1):
            self._set_out(walk, done)
            walk.first_roll = number * walk.roll_count // threads
            helpers.append(
                threading.Thread(target=self._help, args=(walk, stack, positions, depth))
            )
            helpers[-1].start()
        try:
            yield
        finally:
            done.stop()
            for helper in helpers:
                helper.join()
            self._walk.nodes += sum(walk.nodes for walk, _ in self._workers[1:threads])

    def _help(self, walk: Walk, stack: Any, positions: Sequence[S], depth: int) -> None:
        for position in positions:
            self._rules.put(stack, position)
            if search_slot(walk, stack, self._judge, depth, UNBOUNDED, _BEFORE_THE_ROLL)[1] < 0:
                return
