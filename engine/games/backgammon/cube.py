"""Equity with the cube, by Janowski's model, for money and for matches alike.

With a dead cube, equity is a straight line in the chance of winning. With a fully live one, a
side doubles exactly at the other's take point, which bends the line there. Real equity lies
between the two, by the cube's efficiency.

Everything is for the first side. `payoffs[level, outcome]` is what an outcome is worth once the
cube has been turned `level` more times, and `may_turn[level, side]` whether that side could
turn it again. State 0 is the cube as it is; state `2 * level - 1 + side` has `side` owning it.
"""

import numpy as np

from engine.compiled import portable
from engine.games.backgammon.chances import LOSE, OUTCOMES, WIN

LEVELS = 11
"""At this many turns the cube is dead in any match, and in money play as good as dead."""
STATES = 7
CONTACT_EFFICIENCY = 0.68

_TINY = 1e-9


@portable
def taken_state(state: int, doubler: int) -> int:
    """The state after `doubler` has turned the cube and the other side has taken."""
    return 2 * ((state + 1) // 2) + 2 - doubler


@portable
def _has_cube(may_turn: np.ndarray, state: int, side: int) -> bool:
    return bool(may_turn[(state + 1) // 2, side]) and (state == 0 or (state + 1) % 2 == side)


@portable
def _mean_payoff(payoffs: np.ndarray, chances: np.ndarray, single: int, outward: int) -> float:
    """The worth of an average win or loss: `outward` leads from a single game to a gammon."""
    total, weighted = _TINY, _TINY * payoffs[single]
    for size in range(OUTCOMES // 2):
        total += chances[single + outward * size]
        weighted += chances[single + outward * size] * payoffs[single + outward * size]
    return float(weighted / total)


@portable
def _between(x: float, x0: float, y0: float, x1: float, y1: float) -> float:
    """The height at `x` of the line through two points, level beyond them."""
    return y0 + (y1 - y0) * min(max((x - x0) / max(x1 - x0, _TINY), 0.0), 1.0)


@portable
def _live_equity(
    win: float, lost: float, low: tuple[float, float], high: tuple[float, float], won: float
) -> float:
    """Beyond the points `low` and `high`, where the game is cashed, a side plays for a gammon."""
    if win < low[0]:
        return _between(win, 0.0, lost, low[0], low[1])
    if win > high[0]:
        return _between(win, high[0], high[1], 1.0, won)
    return _between(win, low[0], low[1], high[0], high[1])


@portable
def cubeful_equities(
    payoffs: np.ndarray,
    may_turn: np.ndarray,
    chances: np.ndarray,
    efficiency: float,
    equities: np.ndarray,
) -> None:
    """Fill in the equity of each state, given that the side on roll does not double now."""
    win = float(chances[WIN] + chances[WIN + 1] + chances[WIN + 2])
    take_point, cash_point = 0.0, 1.0
    for level in range(LEVELS - 1, -1, -1):
        lost = _mean_payoff(payoffs[level], chances, LOSE, -1)
        won = _mean_payoff(payoffs[level], chances, WIN, 1)
        bottom, top = (0.0, lost), (1.0, won)
        low = (take_point, float(payoffs[level, LOSE])) if may_turn[level, 1] else bottom
        high = (cash_point, float(payoffs[level, WIN])) if may_turn[level, 0] else top
        dead = lost + win * (won - lost)
        for state in range(max(2 * level - 1, 0), min(2 * level + 1, STATES)):
            live = _live_equity(
                win,
                lost,
                low if _has_cube(may_turn, state, 1) else bottom,
                high if _has_cube(may_turn, state, 0) else top,
                won,
            )
            equities[state] = dead + efficiency * (live - dead)
        if level:
            # A take is right down to where owning this cube is worth as much as passing.
            take_point = _between(payoffs[level - 1, LOSE], lost, 0.0, high[1], high[0])
            cash_point = _between(payoffs[level - 1, WIN], low[1], low[0], won, 1.0)


@portable
def double_where_right(
    payoffs: np.ndarray, may_turn: np.ndarray, side: int, equities: np.ndarray
) -> None:
    """Let `side`, which is on roll, double in each state where that gains."""
    sign = 1 - 2 * side
    for state in range(STATES - 2):
        if _has_cube(may_turn, state, side):
            passed = sign * payoffs[(state + 1) // 2, WIN - side]
            taken = sign * equities[taken_state(state, side)]
            equities[state] = sign * max(sign * equities[state], min(taken, passed))
