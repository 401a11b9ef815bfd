"""The positions that a command is given, one by one."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import typer

from engine.errors import InputError
from engine.games.game import MAX_POSITION_LENGTH, AnyGame, Setup
from gameui.terminal.failures import MISTAKE, complain
from gameui.terminal.output import input_lines, outcome_text, print_json
from saves.files import text_of
from saves.positions import bare_position, position_lines, positions_in

STANDARD_INPUT = "-"


def answer_each(
    answer: Callable[[Any], None],
    game: AnyGame,
    setup: Setup,
    words: list[str] | None,
    file: str | None,
    as_json: bool,
) -> None:
    """Answer the position in `words`, or each of those in `file`, where a bad one stops nothing."""
    if file is None:
        answer(game.position(bare_position(" ".join(words)) if words else None, setup))
        return
    if words:
        raise InputError("give a position or --positions, not both")
    failed = False
    for number, text in _numbered(file):
        try:
            position = game.position(text, setup)
        except InputError as error:
            failed = True
            complain(f"line {number}: {error}")
            if as_json:
                print_json({"position": text[:MAX_POSITION_LENGTH], "error": str(error)})
        else:
            answer(position)
    if failed:
        raise typer.Exit(MISTAKE)


def _numbered(file: str) -> Iterable[tuple[int, str]]:
    if file == STANDARD_INPUT:
        return position_lines(input_lines())
    positions = positions_in(text_of(Path(file)))
    if not positions:
        raise InputError(f"{file} holds no position")
    return positions


def why_no_move(game: AnyGame, position: Any) -> str:
    if outcome := game.outcome((position,)):
        return f"The game is over: {outcome_text(game, outcome)}."
    if game.may_roll(position):
        return "The dice come next: give them with --dice."
    return "No move can be made with this roll."
