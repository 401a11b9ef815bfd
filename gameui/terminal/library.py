"""`plyboard import`, `list` and `export`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option
lazy from rich.cells import cell_len, set_cell_size

from engine.errors import InputError, check_choice
from gameui.terminal.arguments import AsJson
from gameui.terminal.display import one_line, progress_bar
from gameui.terminal.failures import INTERRUPTED, MISTAKE, complain
from gameui.terminal.output import POLL_SECONDS, print_json
lazy from engine.games import GAME_NAMES
lazy from saves.files import write_games
lazy from saves.importing import Import, Imported
lazy from saves.library import Library
lazy from saves.rows import Entry

NAME_WIDTH = 24


def import_games(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="PGN, .mat, .txt or JSON.")],
    as_json: AsJson = False,
) -> None:
    """Add the games in these files to the library."""
    with _library() as library:
        job = Import(library, files, gives_way=False)
        try:
            _watch(job)
        except KeyboardInterrupt:
            job.cancel()
            job.wait()
            raise Exit(INTERRUPTED) from None
        finally:
            for result in job.results:
                _report(result, as_json)
    if len(job.results) < len(files) or any(each.skipped or each.error for each in job.results):
        raise Exit(MISTAKE)


def list_games(
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD...]", help="Find these in names, event, date, result or opening."),
    ] = None,
    game: Annotated[str | None, Option(metavar="NAME", help="Only this kind of game.")] = None,
    last: Annotated[int | None, Option(metavar="N", min=1, help="Only the last N saved.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the games in the library, the last saved at the bottom."""
    if game is not None:
        check_choice("game", game := game.lower(), GAME_NAMES)
    with _library() as library:
        entries = library.search(" ".join(words or ()), game, last)[::-1]
    if not as_json:
        _print_table(entries)
        return
    for entry in entries:
        fields = {"id": entry.id, "game": entry.game, "players": entry.names}
        print_json(fields | {"result": entry.result, "plies": entry.plies, "date": entry.date})


def export_games(
    ids: Annotated[list[int], Argument(metavar="ID...", help="As `plyboard list` shows them.")],
    file: Annotated[Path, Argument(metavar="FILE", help="Ends in .pgn, .mat, .txt or .json.")],
    match: Annotated[bool, Option("--match", help="With the other games of its match.")] = False,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write games from the library to a file, in the format that its suffix names."""
    if file.is_file() and file.stat().st_size and not force:
        raise InputError(f"{file} exists: add --force to replace it")
    with _library() as library:
        count = write_games(file, library.load_matches(ids) if match else map(library.load, ids))
    print(f"{one_line(file)}: {_games(count)} written")


@contextmanager
def _library() -> Iterator[Library]:
    with Library() as library:
        if library.notice:
            complain(library.notice)
        yield library


def _watch(job: Import) -> None:
    with progress_bar() as show:
        while not job.wait(POLL_SECONDS):
            if (progress := job.progress) is not None:
                show(one_line(progress.source), progress.done, progress.total)


def _report(result: Imported, as_json: bool) -> None:
    name = str(result.source)
    if as_json:
        skipped = [{"game": bad.game, "reason": bad.reason} for bad in result.skipped]
        fields = {"file": name, "imported": len(result.ids), "skipped": skipped}
        print_json(fields | ({"error": result.error} if result.error else {}))
    elif result.ids or result.skipped:
        left_out = f", {len(result.skipped):,} skipped" if result.skipped else ""
        print(f"{one_line(name)}: {_games(len(result.ids))} imported{left_out}", flush=True)
        for bad in result.skipped:
            complain(f"{name}: {bad}")
    if result.error:
        complain(result.error if name in result.error else f"{name}: {result.error}")


def _print_table(entries: list[Entry]) -> None:
    """Padded by hand, because rich takes seconds to lay out a large library."""
    if not entries:
        print("No games.", file=sys.stderr)
        return
    rows = [["ID", "Game", "Date", "First", "Second", "Result", "Plies"]]
    for entry in entries:
        cells = (entry.id, entry.game, entry.date, *entry.names, entry.result, entry.plies)
        rows.append([one_line(cell) for cell in cells])
    widths = [min(max(map(cell_len, column)), NAME_WIDTH) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(set_cell_size, row, widths, strict=True)).rstrip())


def _games(count: int) -> str:
    return f"{count:,} game{'s' * (count != 1)}"
