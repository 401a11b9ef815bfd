"""A bounded log of what a search does, kept on request. When off, each hook is one test.

An event is a row of six words: its kind, and then the numbers that its hook was given. Once the
log is full, nodes that are already open still close, and only the root's own moves are added.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from engine.compiled import WORD_BYTES, inner, struct, write_word

ENTER, LEAVE, MOVE, STAND, ROLL, SHORTLIST = range(6)
"""Kinds of event. STAND gives the evaluation that quiescence has to beat, ROLL the roll whose
play comes next, and SHORTLIST how many of that roll's plays the filters dropped."""
SEARCHED, KNOWN, RECALLED, GUESSED, EVALUATED = range(5)
"""How a node came by its score."""
FINE = 1_000_000
"""Scores that are not whole numbers are logged in these parts of their unit."""
MOST_NODES = 60_000

_WORDS = 6
_EVENTS_PER_NODE = 4
_SPARE_EVENTS = 200_000
"""Room for the root's moves, which before a roll are all the plays of all the rolls."""
_ROOT_MOVES_LEVEL = 2


@struct
class Recorder:
    """Off while `address` is 0. `muted` is the level of the node that there was no room for."""

    address: int
    most_events: int
    most_nodes: int
    events: int
    entered: int
    level: int
    muted: int


@inner
def _log(trace: Recorder, row: tuple[int, int, int, int, int, int]) -> None:
    kind, is_full = row[0], trace.entered >= trace.most_nodes
    if kind == ENTER:
        trace.level += 1
        if is_full and trace.level > _ROOT_MOVES_LEVEL and not trace.muted:
            trace.muted = trace.level
        trace.entered += not trace.muted
    is_spared = kind > LEAVE and is_full and trace.level >= _ROOT_MOVES_LEVEL
    if not (trace.muted or is_spared) and trace.events < trace.most_events:
        for word in range(_WORDS):
            write_word(trace.address + (trace.events * _WORDS + word) * WORD_BYTES, row[word])
        trace.events += 1
    if kind == LEAVE:
        trace.muted *= trace.muted != trace.level
        trace.level -= 1


@inner
def enter(trace: Recorder, mover: int, ply: int, depth: int, alpha: int, beta: int) -> None:
    if trace.address:
        _log(trace, (ENTER, mover, ply, depth, alpha, beta))


@inner
def leave(trace: Recorder, ending: int, score: int, untried: int) -> int:
    """Close the node that was entered last, and hand its score on."""
    if trace.address:
        _log(trace, (LEAVE, ending, score, untried, 0, 0))
    return score


@inner
def note(trace: Recorder, kind: int, number: int) -> None:
    if trace.address:
        _log(trace, (kind, number, 0, 0, 0, 0))


class Trace:
    """Put one in a request to have its last depth logged. Read it before the next request.

    The searcher says how the log is to be read: `unit` logged points make one of the game's
    unit, `chances` has each roll's probability, and `move_of(position, code)` names a move.
    """

    unit: float
    chances: tuple[float, ...]
    move_of: Callable[[Any, int], Any]

    def __init__(self, most_nodes: int = MOST_NODES) -> None:
        self.most_nodes = most_nodes
        self._rows = np.zeros((most_nodes * _EVENTS_PER_NODE + _SPARE_EVENTS, _WORDS), np.int64)

    def attach(
        self,
        recorder: Recorder,
        move_of: Callable[[Any, int], Any],
        unit: float,
        chances: tuple[float, ...] = (),
    ) -> None:
        self._recorder, self.move_of, self.unit, self.chances = recorder, move_of, unit, chances
        recorder.address = self._rows.ctypes.data
        recorder.most_events, recorder.most_nodes = len(self._rows), self.most_nodes
        recorder.events = recorder.entered = recorder.level = recorder.muted = 0

    @property
    def events(self) -> np.ndarray:
        return self._rows[: self._recorder.events]

    @property
    def is_full(self) -> bool:
        return bool(self._recorder.entered >= self.most_nodes)
