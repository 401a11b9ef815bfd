"""The working memory of one alpha-beta thread."""

from typing import Annotated

import numpy as np

from engine.compiled import struct
from engine.search.board import MAX_MOVES, MAX_PLY, MOVE_SLOTS, STRUCTURES
from engine.search.table import Entry, Table
from engine.search.trace import Recorder

PLIES = MAX_PLY + 1
STRUCTURE_SLOTS = 1 << 13
KILLERS = 2


@struct
class Switches:
    """Which techniques are on. Each field is named after its `Technique`."""

    alpha_beta: bool
    ordering: bool
    transpositions: bool
    quiescence: bool
    principal_variation: bool
    aspiration: bool
    killers: bool
    history: bool
    continuation: bool
    correction: bool
    exchanges: bool
    bounds: bool
    checks: bool
    singular: bool
    null_move: bool
    zugzwang_guard: bool
    reductions: bool
    late_pruning: bool
    futility: bool
    probcut: bool
    secondary: bool


@struct
class Node:
    """One position under search.

    `principal` nodes may lie on the best line; the rest only test a bound. `excluded` marks a
    second look at a position that is still open: it is a move to leave out, or -1 for none.
    `moves[:taken]` have been handed out, and `dropped` more were taken off the list. `guessed`
    says that `best` rests on an evaluation. A `wary` node is one of the first `wary_plies`.
    """

    ply: int
    depth: int
    alpha: int
    beta: int
    first_alpha: int
    excluded: int
    principal: bool
    expects_cut: bool
    threatened: bool
    improving: bool
    wary: bool
    guessed: bool
    ranked: int
    outlook: int
    best: int
    best_move: int
    count: int
    dropped: int
    taken: int
    searched: int
    stored: Entry
    moves: Annotated[np.ndarray, np.int32, (MAX_MOVES,)]


@struct
class Experience:
    """What the search has learned about moves and evaluations. It lasts from move to move."""

    killers: Annotated[np.ndarray, np.int16, (PLIES, KILLERS)]
    history: Annotated[np.ndarray, np.int16, (MOVE_SLOTS,)]
    continuations: Annotated[np.ndarray, np.int16, (MOVE_SLOTS + 1, MOVE_SLOTS)]
    corrections: Annotated[np.ndarray, np.int16, (2, STRUCTURES, STRUCTURE_SLOTS)]


@struct
class State:
    """Each call of the search leaves in `guessed` whether its score rests on an evaluation.

    `slots[ply + 2]` is the history slot of the move made at `ply`, and `statics[ply + 2]`
    the evaluation there, so that the root too can look two plies back.
    """

    uses: Switches
    table: Table
    recorder: Recorder
    order: int
    stop_address: int
    node_limit: int
    nodes: int
    stopped: bool
    guessed: bool
    in_secondary: bool
    root_depth: int
    wary_plies: int
    first_null_ply: int
    lead_move: int
    root_count: int
    root_moves: Annotated[np.ndarray, np.int32, (MAX_MOVES,)]
    slots: Annotated[np.ndarray, np.int64, (PLIES + 2,)]
    statics: Annotated[np.ndarray, np.int64, (PLIES + 2,)]
    line_lengths: Annotated[np.ndarray, np.int64, (PLIES + 1,)]
    lines: Annotated[np.ndarray, np.int16, (PLIES + 1, PLIES)]
    open_nodes: Annotated[np.ndarray, Node, (2 * PLIES,)]
    experience: Experience
