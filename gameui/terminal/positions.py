"""The positions that a command is given, one by one."""

import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from engine.errors import InputError
from engine.games.game import MAX_POSITION_LENGTH, AnyGame, Setup
from gameui.terminal.failures import MISTAKE, complain
from gameui.terminal.output import outcome_text, print_json
from saves.files import text_of

STANDARD_INPUT = "-"
_COMMENT_OR_COUNTS = re.compile(r"^(#|;|//)|\s#|;\s*D\d+\s")
_BYTE_ORDER_MARK = "\ufeff"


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
        answer(game.position(_cleaned(" ".join(words)) if words else None, setup))
        return
    if words:
        raise InputError("give a position or --positions, not both")
    failed = False
    for number, text in _numbered(_lines(file)):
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


def _lines(file: str) -> Iterable[str]:
    if file == STANDARD_INPUT:
        return io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8", errors="replace")
    lines = list(io.StringIO(text_of(Path(file)), newline=None))
    if not any(map(_cleaned, lines)):
        raise InputError(f"{file} holds no position")
    return lines


def _numbered(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if text := _cleaned(line):
            yield number, text


def _cleaned(line: str) -> str:
    """A line without its comment, its perft counts, or a spreadsheet's quotes and empty cells."""
    text = line.replace(_BYTE_ORDER_MARK, "").strip().rstrip(",;\t ")
    if text[:1] == text[-1:] == '"':
        text = text[1:-1].strip()
    return _COMMENT_OR_COUNTS.split(text, maxsplit=1)[0].strip()


def why_no_move(game: AnyGame, position: Any) -> str:
    if outcome := game.outcome((position,)):
        return f"The game is over: {outcome_text(game, outcome)}."
    if game.may_roll(position):
        return "The dice come next: give them with --dice."
    return "No move can be made with this roll."
