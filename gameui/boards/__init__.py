"""The registry of boards. Each game has a folder here, whose `view` module has a `VIEW`."""

import importlib
from typing import cast

from gameui.boards.view import AnyView


def load_view(game_name: str) -> type[AnyView]:
    """Import a game's board on first use."""
    return cast(type[AnyView], importlib.import_module(f"gameui.boards.{game_name}.view").VIEW)
