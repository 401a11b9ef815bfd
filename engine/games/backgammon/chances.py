"""The six ways that a game can end, and where their chances lie in a position's worth.

Outcomes run from a lost backgammon to a won one, so the other side's view is the reverse.
"""

from collections.abc import Sequence

POINTS = (-3.0, -2.0, -1.0, 1.0, 2.0, 3.0)
OUTCOMES = len(POINTS)
LOSE_BACKGAMMON, LOSE_GAMMON, LOSE, WIN, WIN_GAMMON, WIN_BACKGAMMON = range(OUTCOMES)

# A worth is the cubeless score, each outcome's chance, then an equity for each state of the cube.
SCORE = 0
CHANCES = 1
EQUITIES = CHANCES + OUTCOMES


def named_chances(chances: Sequence[float]) -> dict[str, float]:
    """As players count them: wins include gammons, and gammons include backgammons."""
    return {
        "win": sum(chances[WIN:]),
        "win_gammon": sum(chances[WIN_GAMMON:]),
        "win_backgammon": chances[WIN_BACKGAMMON],
        "lose_gammon": sum(chances[:LOSE]),
        "lose_backgammon": chances[LOSE_BACKGAMMON],
    }
