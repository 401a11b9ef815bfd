"""Self-play that turns each position into a lesson for both networks.

The lesson is TD(λ) with much of the luck taken out. A position's error is the difference between
its estimate and the average, over several rolls, of the estimate after the best play. Its target
is its estimate, plus its own error, plus the fading errors of the positions that followed.
"""

from typing import NamedTuple

import numpy as np

from engine.compiled import inner, kernel, new
from engine.games.backgammon.chances import CHANCES, OUTCOMES
from engine.games.backgammon.features import CHECKER_INPUTS, set_all_inputs, set_checker_inputs
from engine.games.backgammon.judge import Evaluator
from engine.games.backgammon.position import START_BOARD
from engine.games.backgammon.rules import BOARD_SIZE
from engine.games.backgammon.stack import ROLL_CHANCES, ROLLS, SIDE, SLOT_BYTES, BoardStack
from engine.search.control import Control
from engine.search.expectiminimax import UNBOUNDED, Walk, best_play, keep_best, static_score
from engine.search.expectiminimax_driver import Cache, Filter, new_walk, set_out

RIVALS = 8
"""How many plays of a roll the guide learns to rank."""

_ROLLS_STUDIED = 4
"""All 21 would take out all the luck, but a few in more positions teach more in the same time."""
_RANKING_SHARE = 0.2
"""The share of turns whose rivals are ranked for the guide."""
_EXPLORATION = 0.08
"""The share of plays that are drawn from the rivals, so that mistakes get judged as well."""
_FILTER = Filter(count=3, margin=0.05)
# The 36 throws by their pips, so that evenly spaced ones are a mix of small and large.
_THROWS = np.array(
    sorted(
        (roll for roll, chance in enumerate(ROLL_CHANCES) for _ in range(round(36 * chance))),
        key=lambda roll: sum(ROLLS[roll]) / ROLL_CHANCES[roll],
    )
)
_START = np.array(START_BOARD, np.int8)


class Lessons(NamedTuple):
    """A row for each turn. Chances are for the side on roll, and scores for the side that plays.

    `follows` says that the next row came from this one by its best play.
    """

    boards: np.ndarray
    estimates: np.ndarray
    errors: np.ndarray
    follows: np.ndarray
    rival_boards: np.ndarray
    rival_scores: np.ndarray


@inner
def _copy_board(board: np.ndarray, into: np.ndarray) -> None:
    for place in range(BOARD_SIZE):
        into[place] = board[place]


@inner
def _study(
    walk: Walk, stack: BoardStack, judge: Evaluator, rolls: np.ndarray, lessons: Lessons, row: int
) -> int:
    """Note slot 0's estimate and error, and return the slot of the last roll's best play."""
    _copy_board(stack.boards[0], lessons.boards[row])
    static_score(walk, stack, judge, 0, 0)
    for outcome in range(OUTCOMES):
        lessons.estimates[row, outcome] = walk.worth[0, CHANCES + outcome]
        lessons.errors[row, outcome] = -walk.worth[0, CHANCES + outcome]
    play = 0
    for roll in rolls:
        play = best_play(walk, stack, judge, roll, 1)
        for outcome in range(OUTCOMES):
            lessons.errors[row, outcome] += walk.best_worth[1, roll, CHANCES + outcome] / len(rolls)
    return play


@inner
def _rank_rivals(
    walk: Walk, stack: BoardStack, judge: Evaluator, roll: int, lessons: Lessons, row: int
) -> int:
    """Leave the roll's likeliest plays in the slots from 1, best first, and count them."""
    end = stack.expand(0, roll, 1)
    for play in range(1, end):
        stack.hints[play] = judge.guess(stack, play)
    end = keep_best(stack, 1, end, RIVALS, UNBOUNDED)
    for play in range(1, end):
        stack.hints[play] = -static_score(walk, stack, judge, play, 0)
    keep_best(stack, 1, end, RIVALS, UNBOUNDED)
    for play in range(1, end):
        _copy_board(stack.boards[play], lessons.rival_boards[row, play - 1])
        lessons.rival_scores[row, play - 1] = stack.hints[play]
    return end - 1


@kernel
def _play(
    walk: Walk,
    stack: BoardStack,
    judge: Evaluator,
    rolls: np.ndarray,
    picks: np.ndarray,
    lessons: Lessons,
) -> int:
    """Play on from slot 0, and count the games finished. `picks` are uniform from 0 to 1."""
    games = 0
    for row in range(len(rolls)):
        stack.boards[0, SIDE] = 0
        play, rank = _study(walk, stack, judge, rolls[row], lessons, row), 0
        if picks[row] < _RANKING_SHARE:
            rivals = _rank_rivals(walk, stack, judge, rolls[row][-1], lessons, row)
            rank = int(picks[row] / _EXPLORATION * rivals) if picks[row] < _EXPLORATION else 0
            play = 1 + rank
        lessons.follows[row] = rank == 0 and not stack.is_finished(play)
        stack.swap_slots(0, play)
        if stack.is_finished(0):
            games += 1
            for place in range(BOARD_SIZE):
                stack.boards[0, place] = _START[place]
    return games


@kernel
def add_later_errors(errors: np.ndarray, follows: np.ndarray, fading: float) -> None:
    for row in range(len(errors) - 2, -1, -1):
        if follows[row]:
            for outcome in range(OUTCOMES):
                errors[row, outcome] += fading * errors[row + 1, OUTCOMES - 1 - outcome]


@kernel
def fill_inputs(stack: BoardStack, boards: np.ndarray, inputs: np.ndarray) -> None:
    """Set a zeroed row of `inputs` for each board. The rows' width says which network's."""
    signals = stack.signals
    for row in range(len(boards)):
        if inputs.shape[1] == CHECKER_INPUTS:
            set_checker_inputs(boards[row], signals)
        else:
            set_all_inputs(boards[row], stack)
        for index in signals.active[: signals.count]:
            inputs[row, index] = signals.levels[0, index]


class SelfPlayer:
    """One thread's endless series of games."""

    def __init__(self, chance: np.random.Generator) -> None:
        self._chance = chance
        self._stack = new(BoardStack)
        self._stack.boards[0, :BOARD_SIZE] = START_BOARD
        self._cache = Cache(megabytes=1)
        self._control = Control()
        self._walk = new_walk(ROLL_CHANCES)
        set_out(self._walk, _FILTER, self._cache, self._control)

    def play(self, judge: Evaluator, turns: int) -> tuple[int, Lessons]:
        """The games finished in this many turns, and their lessons."""
        lessons = Lessons(
            boards=np.zeros((turns, SLOT_BYTES), np.int8),
            estimates=np.zeros((turns, OUTCOMES), np.float32),
            errors=np.zeros((turns, OUTCOMES), np.float32),
            follows=np.zeros(turns, np.bool_),
            rival_boards=np.zeros((turns, RIVALS, SLOT_BYTES), np.int8),
            rival_scores=np.full((turns, RIVALS), -np.inf, np.float32),
        )
        self._cache.entries[:] = 0
        spread = np.arange(_ROLLS_STUDIED) * len(_THROWS) // _ROLLS_STUDIED
        rolls = _THROWS[
            (self._chance.integers(len(_THROWS), size=(turns, 1)) + spread) % len(_THROWS)
        ]
        picks = self._chance.random(turns)
        return _play(self._walk, self._stack, judge, rolls, picks, lessons), lessons
