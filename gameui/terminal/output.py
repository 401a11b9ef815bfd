"""What several commands read and write alike."""

import io
import json
import sys
from collections.abc import Iterable, Mapping
from typing import Any
lazy from importlib import metadata

lazy from engine.games.game import AnyGame, Outcome

POLL_SECONDS = 0.1
"""The longest single wait: on Windows, Ctrl+C does not end one."""
_DECIMALS = 6


def input_lines() -> Iterable[str]:
    """Standard input as it comes, in UTF-8 whatever the system's own encoding."""
    if sys.stdin is None:
        return ()
    return io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8-sig", errors="replace")


def print_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps(_rounded(fields), allow_nan=False), flush=True)


def _rounded(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, _DECIMALS) + 0.0
    if isinstance(value, Mapping):
        return {key: _rounded(inner) for key, inner in value.items()}
    return [_rounded(inner) for inner in value] if isinstance(value, list) else value


def version() -> str:
    try:
        return metadata.version("plyboard")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def outcome_text(game: AnyGame, outcome: Outcome) -> str:
    if outcome.winner is None:
        return f"drawn by {outcome.reason}"
    return f"{game.side_names[outcome.winner]} wins by {outcome.reason}"
