"""What several commands write alike."""

import contextlib
import json
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.games.game import AnyGame, Outcome

POLL_SECONDS = 0.1
"""The longest single wait: on Windows, Ctrl+C does not end one."""
_DECIMALS = 6


def print_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps(_rounded(fields), allow_nan=False), flush=True)


def _rounded(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, _DECIMALS) + 0.0
    if isinstance(value, Mapping):
        return {key: _rounded(inner) for key, inner in value.items()}
    return [_rounded(inner) for inner in value] if isinstance(value, list) else value


def version() -> str:
    from importlib import metadata

    try:
        return metadata.version("plyboard")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def wait_for_compile(game: "AnyGame") -> None:
    """Compile the game's search if this is its first use. A terminal is told why it waits."""
    from engine.play.compiler import Compiler, is_compiled

    if is_compiled(game.name):
        return
    from rich.console import Console

    with contextlib.closing(Compiler(games=[game.name])) as compiler, contextlib.ExitStack() as ui:
        if sys.stderr.isatty():
            ui.enter_context(Console(stderr=True).status(f"Compiling {game.name}, once only"))
        while not compiler.wait(game.name, POLL_SECONDS):
            pass


def outcome_text(game: "AnyGame", outcome: "Outcome") -> str:
    if outcome.winner is None:
        return f"drawn by {outcome.reason}"
    return f"{game.side_names[outcome.winner]} wins by {outcome.reason}"
