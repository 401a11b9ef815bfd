"""What each outcome is worth at a score, and the match equity table behind that."""

import functools
from dataclasses import dataclass

import numpy as np

from engine.games.backgammon.chances import LOSE, POINTS, WIN
from engine.games.backgammon.cube import CONTACT_EFFICIENCY, LEVELS, STATES, cubeful_equities
from engine.games.backgammon.position import MAX_CUBE, Position
from engine.games.game import Side

# How a game between equals ends, from a lost backgammon to a won one, and how far a side's
# first turn swings its chances. `python -m benchmarks.backgammon opening` measures them.
_OPENING_CHANCES = np.array([0.006, 0.128, 0.366, 0.366, 0.128, 0.006])
_OPENING_SWING = 0.026
_CUBES = 1 << np.arange(LEVELS)


@dataclass(frozen=True, slots=True)
class Stakes:
    """The arrays of `cube`. A single game at the present cube is worth 1, in a match too."""

    payoffs: np.ndarray
    may_turn: np.ndarray


def stakes(position: Position) -> Stakes:
    if position.match_length:
        aways = position.away(Side.FIRST), position.away(Side.SECOND)
        payoffs = _match_payoffs(*aways, position.cube)
        won, lost = payoffs[0, WIN], payoffs[0, LOSE]
        payoffs = (2 * payoffs - won - lost) / (won - lost)
    else:
        aways, payoffs = (MAX_CUBE, MAX_CUBE), np.outer(_CUBES, POINTS)
    may_turn = _may_turn(*aways, position.cube) & position.cube_in_play
    if position.cube_owner is not None:
        may_turn[0, position.cube_owner.other] = False
    return Stakes(payoffs, may_turn)


@functools.cache
def match_equity(away: int, their_away: int, crawford_played: bool = False) -> float:
    """The chance of winning the match, before a game, for the side that needs `away` points."""
    if away <= 0 or their_away <= 0:
        return float(away <= 0)
    if away == their_away:
        return 0.5
    if away < their_away:
        return 1 - match_equity(their_away, away, crawford_played)
    payoffs = _match_payoffs(away, their_away, 1)
    if their_away > 1:
        equities = np.zeros(STATES)
        may_turn = _may_turn(away, their_away, 1)
        cubeful_equities(payoffs, may_turn, _OPENING_CHANCES, CONTACT_EFFICIENCY, equities)
        return float(equities[0])
    if not crawford_played:
        return float(payoffs[0] @ _OPENING_CHANCES)
    # The trailer doubles at once. The leader passes if that is cheap and the opening went badly.
    swings = [1 + 2 * sign * _OPENING_SWING * np.sign(POINTS) for sign in (1, -1)]
    takes = [payoffs[1] @ (_OPENING_CHANCES * swing) for swing in swings]
    return float(np.minimum(takes, payoffs[0, WIN]).mean())


def _match_payoffs(away: int, their_away: int, cube: int) -> np.ndarray:
    crawford_played = 1 in (away, their_away)
    points = np.outer(cube * _CUBES, POINTS).astype(int)
    chances = [
        match_equity(max(away - max(won, 0), 0), max(their_away + min(won, 0), 0), crawford_played)
        for won in points.ravel().tolist()
    ]
    return np.reshape(chances, points.shape)


def _may_turn(away: int, their_away: int, cube: int) -> np.ndarray:
    may_turn: np.ndarray = cube * _CUBES[:, None] < (away, their_away)
    may_turn[-1] = False
    return may_turn
