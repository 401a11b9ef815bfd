"""Expectiminimax for any game in which a turn is a roll of the dice and then a choice of play.

Positions lie in the numbered slots of a `Stack`, each before its roll. Depth counts the turns
still to be looked at: at depth 0 a position is appraised as it stands.

A position's worth is a vector of `VALUES` numbers, all for the first side. Each side chooses by
the first number, the score. The others are the game's own and are averaged along with it.
"""

from typing import Annotated, Protocol

import numpy as np

from engine.compiled import WORD_BYTES, inner, kernel, read_word, step, struct, write_word
from engine.search import trace
from engine.search.trace import EVALUATED, FINE, RECALLED, SEARCHED, Recorder

VALUES = 14
MAX_ROLLS = 21
MAX_TURNS = 6
UNBOUNDED = 1e9
CACHE_ENTRY_BYTES = 64

_VALUE_WORDS = VALUES // 2
_DEPTH_KEY = 0x1F3D5B79A1C3E5F
_LOT_MASK = 0xFFFFF
"""The bits of a position's key by which plays are shuffled. A hint holds them exactly."""


class Stack(Protocol):
    """One thread's positions. `hints` has a number for each slot, for the search to use."""

    hints: np.ndarray

    def expand(self, slot: int, roll: int, free: int) -> int:
        """Put the results of the roll's plays, at least one, in slots from `free`; give the end."""

    def swap_slots(self, slot: int, other: int) -> None: ...

    def slot_key(self, slot: int) -> int: ...

    def is_finished(self, slot: int) -> bool: ...

    def slot_sign(self, slot: int) -> int:
        """1 if the first side is on roll, else -1."""


class Judge[S: Stack](Protocol):
    """An evaluation, shared by all threads. No score lies beyond plus or minus `score_bound`."""

    score_bound: float

    def appraise(self, stack: S, slot: int, values: np.ndarray) -> None:
        """Fill in a position's worth, given that the side on roll now rolls."""

    def guess(self, stack: S, slot: int) -> float:
        """A quick score for the side that has just played, to compare with its other plays."""

    def before_rolling(self, stack: S, slot: int, values: np.ndarray) -> None:
        """Amend the worth, but not the score, for what the side on roll may do instead."""


@struct
class Walk:
    """One thread's search: its settings, its counters, and its work at each depth."""

    star: np.bool_
    ordering: np.bool_
    shuffles: np.bool_
    reverses: np.bool_
    filters: np.bool_
    filter_count: int
    filter_margin: float
    roll_count: int
    first_roll: int
    roll_chances: Annotated[np.ndarray, np.float64, MAX_ROLLS]
    cache_address: int
    cache_entries: int
    """A power of two, or 0 for no cache."""
    cache_salt: int
    stop_address: int
    node_limit: int
    nodes: int
    aborted: np.bool_
    recorder: Recorder
    worth: Annotated[np.ndarray, np.float32, (MAX_TURNS + 1, VALUES)]
    plays: Annotated[np.ndarray, np.int64, (MAX_TURNS + 1, MAX_ROLLS, 2)]
    best_scores: Annotated[np.ndarray, np.float64, (MAX_TURNS + 1, MAX_ROLLS)]
    best_worth: Annotated[np.ndarray, np.float32, (MAX_TURNS + 1, MAX_ROLLS, VALUES)]


@inner
def _cache_key(walk: Walk, stack: Stack, slot: int, depth: int) -> int:
    return stack.slot_key(slot) ^ walk.cache_salt ^ depth * _DEPTH_KEY


@inner
def _recall(walk: Walk, key: int, values: np.ndarray) -> bool:
    """An entry's last word is the key xor its other words, so a half-written one never matches."""
    if not walk.cache_entries:
        return False
    entry = walk.cache_address + CACHE_ENTRY_BYTES * (key & walk.cache_entries - 1)
    for word in range(_VALUE_WORDS):
        offset = WORD_BYTES * word
        key ^= write_word(values.ctypes.data + offset, read_word(entry + offset))
    return key == read_word(entry + WORD_BYTES * _VALUE_WORDS)


@inner
def _remember(walk: Walk, key: int, values: np.ndarray) -> None:
    if not walk.cache_entries:
        return
    entry = walk.cache_address + CACHE_ENTRY_BYTES * (key & walk.cache_entries - 1)
    for word in range(_VALUE_WORDS):
        offset = WORD_BYTES * word
        key ^= write_word(entry + offset, read_word(values.ctypes.data + offset))
    write_word(entry + WORD_BYTES * _VALUE_WORDS, key)


@inner
def _visit(walk: Walk) -> bool:
    """Count a node, unless the search must end."""
    if walk.nodes >= walk.node_limit or read_word(walk.stop_address):
        walk.aborted = np.True_
        return False
    walk.nodes += 1
    return True


@inner
def _enter(walk: Walk, stack: Stack, slot: int, depth: int, beta: float) -> None:
    """The trace knows a play by the key of the position that it leaves."""
    if walk.recorder.address:
        trace.note(walk.recorder, trace.MOVE, stack.slot_key(slot))
        side = int(stack.slot_sign(slot) < 0)
        trace.enter(walk.recorder, side, 0, depth, int(-UNBOUNDED * FINE), int(beta * FINE))


@inner
def _leave(walk: Walk, ending: int, score: float, is_cut: bool) -> float:
    trace.leave(walk.recorder, ending, int(score * FINE), int(is_cut))
    return score


@inner
def static_score[S: Stack](walk: Walk, stack: S, judge: Judge[S], slot: int, depth: int) -> float:
    """The score for the side on roll without looking ahead. Leaves `walk.worth[depth]`."""
    values = walk.worth[depth]
    key = _cache_key(walk, stack, slot, 0)
    if not _recall(walk, key, values):
        judge.appraise(stack, slot, values)
        _remember(walk, key, values)
    return stack.slot_sign(slot) * float(values[0])


@inner
def keep_best(stack: Stack, first: int, end: int, count: int, margin: float) -> int:
    """Bring forward, in order, up to `count` plays with hints within `margin` of the best."""
    hints = stack.hints
    for place in range(first, min(end, first + count)):
        best = place
        for other in range(place + 1, end):
            if hints[other] > hints[best]:
                best = other
        if place > first and hints[best] < hints[first] - margin:
            return place
        stack.swap_slots(place, best)
        hints[place], hints[best] = hints[best], hints[place]
    return min(end, first + count)


@inner
def _shortlist[S: Stack](
    walk: Walk, stack: S, judge: Judge[S], first: int, end: int, depth: int
) -> int:
    """Put the plays in the order to try them, and return the end of those worth a search."""
    is_ranked = end - first > 1 and (walk.filters or (walk.ordering and walk.star))
    if is_ranked:
        end = _rank(walk, stack, judge, first, end, depth)
    if walk.shuffles or walk.reverses:
        for play in range(first, end):
            backwards = -stack.hints[play] if is_ranked else play
            stack.hints[play] = stack.slot_key(play) & _LOT_MASK if walk.shuffles else backwards
        keep_best(stack, first, end, end - first, UNBOUNDED)
    return end


@inner
def _rank[S: Stack](walk: Walk, stack: S, judge: Judge[S], first: int, end: int, depth: int) -> int:
    """Put the likeliest play first, and return the end of those that the filters keep.

    Filters keep the few best guesses for appraisal, and follow only the best of them deeper.
    """
    for play in range(first, end):
        if _visit(walk):
            stack.hints[play] = judge.guess(stack, play)
    kept = keep_best(stack, first, end, walk.filter_count, walk.filter_margin)
    if depth > 1 and kept - first > 1:
        for play in range(first, kept):
            if _visit(walk):
                stack.hints[play] = -static_score(walk, stack, judge, play, 0)
        kept = keep_best(stack, first, kept, 1, 0.0)
    trace.note(walk.recorder, trace.SHORTLIST, end - kept if walk.filters else 0)
    return kept if walk.filters else end


@inner
def _note_best[S: Stack](
    walk: Walk, stack: S, judge: Judge[S], play: int, depth: int, roll: int, score: float
) -> None:
    walk.best_scores[depth, roll] = score
    best = walk.best_worth[depth, roll]
    for index in range(VALUES):
        best[index] = walk.worth[depth - 1, index]
    judge.before_rolling(stack, play, best)


@inner
def _average(walk: Walk, depth: int) -> None:
    for index in range(VALUES):
        total = 0.0
        for roll in range(walk.roll_count):
            total += walk.roll_chances[roll] * walk.best_worth[depth, roll, index]
        walk.worth[depth, index] = total


@step
def _try_play[S: Stack](
    walk: Walk, stack: S, judge: Judge[S], play: int, free: int, depth: int, roll: int, best: float
) -> float:
    """Search one play of a roll, and return the roll's best score so far."""
    trace.note(walk.recorder, trace.ROLL, roll)
    score = -expect(walk, stack, judge, play, free, depth - 1, -best if walk.star else UNBOUNDED)
    if score <= best:
        return best
    _note_best(walk, stack, judge, play, depth, roll, score)
    return score


@inner
def expect[S: Stack](
    walk: Walk, stack: S, judge: Judge[S], slot: int, free: int, depth: int, beta: float
) -> float:
    """The score for the side on roll, using the slots from `free` up.

    A result below `beta` is exact, and leaves the worth in `walk.worth[depth]`. Otherwise the
    true score is at least `beta`. Once `walk.aborted`, the result means nothing.

    `floor` is what the side on roll is sure of. It starts with every roll at the worst score
    (Star1), and one play of each roll is probed before any roll's other plays (Star2).
    """
    if not _visit(walk):
        return 0.0
    _enter(walk, stack, slot, depth, beta)
    if depth == 0 or stack.is_finished(slot):
        return _leave(walk, EVALUATED, static_score(walk, stack, judge, slot, depth), False)
    key = _cache_key(walk, stack, slot, depth)
    if _recall(walk, key, walk.worth[depth]):
        return _leave(walk, RECALLED, stack.slot_sign(slot) * float(walk.worth[depth, 0]), False)

    floor = -judge.score_bound
    for turn in range(walk.roll_count):
        roll = (walk.first_roll + turn) % walk.roll_count
        _visit(walk)
        first = free
        free = _shortlist(walk, stack, judge, first, stack.expand(slot, roll, first), depth)
        walk.plays[depth, roll, 0], walk.plays[depth, roll, 1] = first, free
        probed = _try_play(walk, stack, judge, first, free, depth, roll, -UNBOUNDED)
        floor += walk.roll_chances[roll] * (probed + judge.score_bound)
        if floor >= beta or walk.aborted:
            return _leave(walk, SEARCHED, floor, True)
    for turn in range(walk.roll_count):
        roll = (walk.first_roll + turn) % walk.roll_count
        for play in range(walk.plays[depth, roll, 0] + 1, walk.plays[depth, roll, 1]):
            best = walk.best_scores[depth, roll]
            gain = _try_play(walk, stack, judge, play, free, depth, roll, best) - best
            floor += walk.roll_chances[roll] * gain
            if floor >= beta or walk.aborted:
                return _leave(walk, SEARCHED, floor, True)
    _average(walk, depth)
    _remember(walk, key, walk.worth[depth])
    return _leave(walk, SEARCHED, stack.slot_sign(slot) * float(walk.worth[depth, 0]), False)


@inner
def best_play[S: Stack](walk: Walk, stack: S, judge: Judge[S], roll: int, depth: int) -> int:
    """The slot of the play that `expect` chooses for a roll in slot 0. Leaves its best score."""
    end = _shortlist(walk, stack, judge, 1, stack.expand(0, roll, 1), depth)
    chosen, best = 1, -UNBOUNDED
    for play in range(1, end):
        score = _try_play(walk, stack, judge, play, end, depth, roll, best)
        if score > best:
            chosen, best = play, score
    return chosen


@kernel
def search_slot[S: Stack](
    walk: Walk, stack: S, judge: Judge[S], depth: int, beta: float, roll: int
) -> tuple[float, int]:
    """Search slot 0: before the roll if `roll` is negative, else for that roll's best play.

    Returns the score for the side on roll, and the slot of the play, which is -1 once aborted.
    """
    if roll < 0:
        score, play = expect(walk, stack, judge, 0, 1, depth, beta), 0
    else:
        play = best_play(walk, stack, judge, roll, depth)
        score = walk.best_scores[depth, roll]
    return score, -1 if walk.aborted else play


@kernel
def first_key(stack: Stack) -> int:
    """The key of slot 0."""
    return stack.slot_key(0)


@kernel
def amend_slot[S: Stack](stack: S, judge: Judge[S], values: np.ndarray) -> None:
    """Amend slot 0's worth for what the side on roll may do instead of rolling."""
    judge.before_rolling(stack, 0, values)
