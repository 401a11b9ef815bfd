"""Rollouts: play a position out many times, without the cube, at depth 1.

Each roll's luck, as the evaluation sees it, is taken off the game's result. Luck averages zero
whatever the evaluation is, so the mean stays true while its error shrinks several times.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from engine.compiled import inner, kernel, new
from engine.errors import InputError
from engine.games.backgammon.chances import EQUITIES, SCORE
from engine.games.backgammon.judge import NETWORK, Evaluator, Judgement
from engine.games.backgammon.moves import Move, Play, stepped, turned
from engine.games.backgammon.position import Phase, Position
from engine.games.backgammon.searcher import RULES, Slot, chances_for, put_slot
from engine.games.backgammon.stack import ROLL_CHANCES, BoardStack
from engine.games.backgammon.stakes import stakes
from engine.search.control import Control
from engine.search.expectiminimax import UNBOUNDED, Walk, best_play, expect, static_score
from engine.search.expectiminimax_driver import Cache, new_walk, set_out
from engine.search.report import Line, Rollout

_LONGEST_GAME = 500
"""A game still going after this many turns counts as the evaluation says."""
_STANDARD_ERRORS = 1.96


@inner
def _add(total: np.ndarray, worth: np.ndarray, sign: int) -> None:
    for index in range(len(total)):
        total[index] += sign * worth[index]


@kernel
def _play_out(
    walk: Walk, stack: BoardStack, judge: Evaluator, rolls: np.ndarray, total: np.ndarray
) -> None:
    """Play on from slot 0, and add the result less the luck to `total`."""
    static_score(walk, stack, judge, 0, 0)
    for roll in rolls:
        if stack.is_finished(0):
            break
        expect(walk, stack, judge, 0, 1, 1, UNBOUNDED)
        _add(total, walk.worth[1], 1)
        stack.swap_slots(0, best_play(walk, stack, judge, roll, 1))
        static_score(walk, stack, judge, 0, 0)
        _add(total, walk.worth[0], -1)
    _add(total, walk.worth[0], 1)


def roll_out(
    position: Position, plays: Sequence[Move], seed: int
) -> Iterator[tuple[Rollout[Move], ...]]:
    """See `Game.roll_out`."""
    if position.phase is not Phase.PLAYING:
        raise InputError(f"there is nothing to roll out: {position.phase.value}")
    roller = position.roller
    starts: dict[tuple[Move, ...], Slot] = {
        (play,): (turned(stepped(position.board, *play.steps)), roller.other)
        for play in plays
        if isinstance(play, Play)
    } or {(): (position.board, roller)}
    judgement, walk, stack = Judgement(), new_walk(ROLL_CHANCES), new(BoardStack)
    judgement.prepare(stakes(position), NETWORK, tables=True, cubeful=False)
    cache, control, dice = Cache(megabytes=4), Control(), np.random.default_rng(seed)
    set_out(walk, RULES.inner_filter, cache, control)
    sums, squares = np.zeros((len(starts), EQUITIES)), np.zeros(len(starts))
    for games in count(1):
        rolls = dice.choice(len(ROLL_CHANCES), _LONGEST_GAME, p=ROLL_CHANCES)
        results = np.zeros_like(sums)
        for start, result in zip(starts.values(), results, strict=True):
            put_slot(stack, start)
            _play_out(walk, stack, judgement.evaluator, rolls, result)
        sums += results
        squares += results[:, SCORE] ** 2
        means = sums / games
        spread = np.maximum(squares / games - means[:, SCORE] ** 2, 0)
        errors = _STANDARD_ERRORS * np.sqrt(spread / max(games - 1, 1))
        yield tuple(
            Rollout(_line(moves, mean, position), games, float(error))
            for moves, mean, error in zip(starts, means, errors, strict=True)
        )


def _line(moves: tuple[Move, ...], worth: np.ndarray, position: Position) -> Line[Move]:
    chances = chances_for(position.roller, worth)
    within_range = {name: min(max(chance, 0.0), 1.0) for name, chance in chances.items()}
    return Line(moves, position.roller.sign * float(worth[SCORE]), chances=within_range)
