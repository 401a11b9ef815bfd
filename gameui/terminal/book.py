"""`plyboard book`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from engine.errors import InputError
from gameui.terminal import arguments as given
from gameui.terminal.display import PERCENT, one_line, progress_bar
from gameui.terminal.failures import MISTAKE, complain
lazy from engine.games.book import BookPlan, PlayedGame
lazy from engine.games.game import AnyGame
lazy from engine.play.record import played_game
lazy from engine.search.request import Limits
lazy from saves.disk import data_folder, replace_file
lazy from saves.files import split_file

DEFAULT_PLIES = 24


def book(
    game_name: given.GameName,
    files: Annotated[
        list[Path] | None,
        Argument(metavar="[FILE]...", help="Games to make it from; by default the engine's own."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="Where to write it; by default the data folder.")
    ] = None,
    time: Annotated[
        float | None,
        Option(metavar="S", help="Seconds of analysis: 240 for chess, all it needs for mancala."),
    ] = None,
    plies: Annotated[
        int, Option(metavar="N", min=1, help="How much of each game in the files to take.")
    ] = DEFAULT_PLIES,
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
) -> None:
    """Make an opening book."""
    game, setup = given.game_and_setup(game_name, rules, stones)
    Limits(seconds=time)
    if out is None:
        out = data_folder() / f"{game.name}-{setup.rules}-book.bin"
        out.parent.mkdir(parents=True, exist_ok=True)
    _check_out(out, files or ())
    skipped: list[str] = []
    with progress_bar() as show:
        games = _games(files, game, plies, skipped) if files else None
        plan = BookPlan(time, lambda share: show("Book", round(share * PERCENT), PERCENT), games)
        try:
            contents = game.make_book(setup, plan)
        finally:
            for reason in skipped:
                complain(reason)
    replace_file(out, [contents])
    print(f"Wrote {len(contents):,} bytes to {one_line(out)}")
    if skipped:
        raise Exit(MISTAKE)


def _check_out(out: Path, sources: Sequence[Path]) -> None:
    """Before the work, which may be long."""
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"cannot write {out}: name a file in a folder that exists")
    if out.resolve() in map(Path.resolve, sources):
        raise InputError(f"the book would replace {out}, which it is made from")


def _games(
    files: Sequence[Path], game: AnyGame, plies: int, skipped: list[str]
) -> Iterator[PlayedGame]:
    for path in files:
        parse, pieces = split_file(path)
        for number, piece in enumerate(pieces, 1):
            try:
                record = parse(piece)
                if record.game != game.name:
                    raise InputError(f"it is {record.game}, not {game.name}")
                yield played_game(record, plies)
            except InputError as error:
                skipped.append(f"{path}: game {number} was left out: {error}")
