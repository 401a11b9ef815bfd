"""The registry of games. Each is a folder here, whose `game` module has a `GAME`."""

import importlib
from typing import cast

from engine.errors import check_choice
from engine.games.game import AnyGame

GAME_NAMES = ("tictactoe", "mancala", "chess", "backgammon")


def load_game(name: str) -> AnyGame:
    """Import a game on first use, so that a command pays only for the one that it names."""
    check_choice("game", name, GAME_NAMES)
    return cast(AnyGame, importlib.import_module(f"engine.games.{name}.game").GAME)
