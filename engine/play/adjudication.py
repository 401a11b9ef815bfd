"""Ends a game early when both engines have long agreed on its result."""

from engine.games.game import Outcome, Side

REASON = "adjudication"
DECISIVE_CHANCE = 0.92
DECISIVE_PLIES = 8
LEVEL_MARGIN = 0.01
LEVEL_PLIES = 16
EARLIEST_DRAW_PLY = 80


class Adjudicator:
    """Hears each move's winning chance. Neither engine can end a game on its own word."""

    def __init__(self) -> None:
        self._opinions: list[tuple[Side, float]] = []

    def hear(self, mover: Side, chance: float | None) -> Outcome | None:
        """`chance` is the mover's own; None from a player that has no opinion."""
        if chance is None:
            self._opinions.clear()
            return None
        self._opinions.append((mover, chance if mover is Side.FIRST else 1 - chance))
        if self._agreed(DECISIVE_PLIES, DECISIVE_CHANCE, 1):
            return Outcome(Side.FIRST, REASON)
        if self._agreed(DECISIVE_PLIES, 0, 1 - DECISIVE_CHANCE):
            return Outcome(Side.SECOND, REASON)
        level = self._agreed(LEVEL_PLIES, 0.5 - LEVEL_MARGIN, 0.5 + LEVEL_MARGIN)
        return Outcome(None, REASON) if level and len(self._opinions) >= EARLIEST_DRAW_PLY else None

    def _agreed(self, plies: int, low: float, high: float) -> bool:
        recent = self._opinions[-plies:]
        from_both = len(recent) == plies and {side for side, _ in recent} == set(Side)
        return from_both and all(low <= chance <= high for _, chance in recent)
