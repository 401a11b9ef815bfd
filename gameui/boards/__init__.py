"""The registry of boards. Each game has a folder here, whose `view` module has a `VIEW`."""

import importlib
from functools import cache
from typing import cast

from gameui.boards.editor import AnyEditor
from gameui.boards.view import AnyView


@cache
def load_view(game_name: str) -> type[AnyView]:
    """Import a game's board on first use."""
    return cast(type[AnyView], importlib.import_module(f"gameui.boards.{game_name}.view").VIEW)


def load_editor(game_name: str) -> AnyEditor:
    """The `EDITOR` of a game's `editor` module."""
    return cast(AnyEditor, importlib.import_module(f"gameui.boards.{game_name}.editor").EDITOR)
