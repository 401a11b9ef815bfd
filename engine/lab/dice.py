"""The Lab throws the dice at once: it never stops for the cube."""

import random
from typing import Any

from engine.games.game import AnyGame


def rolled(game: AnyGame, position: Any, chance: random.Random) -> Any:
    """The position after a roll, or itself if none is due."""
    if not game.may_roll(position):
        return position
    return game.after(position, game.roll(position, chance))
