"""The list of commands."""

import io
import sys
from typing import Annotated

import typer

from engine.errors import InputError
from gameui.terminal import (
    analyse,
    book,
    library,
    match,
    moves,
    perft,
    play,
    review,
    rollout,
    tables,
    train,
    uci,
)
lazy from gameui.terminal.output import version

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,  # Plain help loads in half the time.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command("open")(play.open_file)
app.command()(analyse.analyse)
app.command()(moves.moves)
app.command()(perft.perft)
app.command()(match.match)
app.command()(uci.uci)
app.command()(rollout.rollout)
app.command()(train.train)
app.command("import")(library.import_games)
app.command("list")(library.list_games)
app.command("export")(library.export_games)
app.command()(review.review)
app.command()(tables.tables)
app.command()(book.book)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"plyboard {version()}")
        raise typer.Exit


@app.callback()
def _plyboard(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Tic-tac-toe, mancala, chess and backgammon against an engine that shows how it thinks.

    With no command, it opens the window.
    """


def run(arguments: list[str]) -> int:
    """Run the command that the arguments name, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Only when Typer takes the arguments from here does it expand `*.pgn` and `~` on Windows.
    sys.argv[1:] = map(_shielded, arguments)
    try:
        return app(prog_name="plyboard", standalone_mode=False) or 0
    except typer.TyperException as error:
        raise InputError(error.format_message()) from None


def _shielded(argument: str) -> str:
    """Keep a position such as `-1,4,…/…` from being taken for an option."""
    is_position = argument[:1] == "-" and argument[1:2] != "-" and {"/", ":"} & set(argument)
    return f" {argument}" if is_position else argument
