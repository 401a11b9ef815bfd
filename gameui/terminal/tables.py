"""`plyboard tables`."""

import time
from typing import Annotated

from typer import Argument, Option

from engine.errors import InputError
from gameui.terminal import arguments as given
from gameui.terminal.display import PERCENT, progress_bar
from gameui.terminal.output import print_json
lazy from engine.tables import FOLDER_VARIABLE, build, load, table_folder
lazy from saves.disk import explained


def tables(
    game_name: given.GameName,
    endings: Annotated[
        list[str] | None,
        Argument(metavar="[ENDING]...", help="Chess: endings such as KQKR, or all."),
    ] = None,
    size: Annotated[
        int | None, Option(metavar="N", help="The most stones or pieces in the tables.")
    ] = None,
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
    as_json: given.AsJson = False,
) -> None:
    """Build a game's endgame tables, unless they are ready."""
    game, setup = given.game_and_setup(game_name, rules, stones)
    specs, folder = game.tables(setup, size, endings or ()), table_folder()
    if folder is None:
        raise InputError(f"{FOLDER_VARIABLE} has switched the tables off")
    if not specs and not as_json:
        print(f"{game.title} needs no tables.")
    for spec in specs:
        began, was_ready = time.perf_counter(), load(spec) is not None
        with progress_bar() as show, explained("write to", folder):
            build(spec, folder, lambda now, share: show(now.title, round(share * PERCENT), PERCENT))
        seconds = time.perf_counter() - began
        if as_json:
            fields = {"table": spec.title, "bytes": spec.size, "built": not was_ready}
            print_json({**fields, "seconds": seconds})
        else:
            state = "ready" if was_ready else f"built in {seconds:.1f} s"
            print(f"{spec.title}: {state}, {spec.size / 1e6:.1f} MB", flush=True)
