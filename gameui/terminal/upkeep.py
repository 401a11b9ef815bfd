"""Waits while what the engine keeps in the cache is made: its machine code and its tables."""

import contextlib
import functools
import sys

lazy from rich.console import Console

from gameui.terminal.display import PERCENT, progress_bar
from gameui.terminal.failures import complain
from gameui.terminal.output import POLL_SECONDS
lazy from engine.games.game import AnyGame
lazy from engine.play.compiler import Compiler
lazy from engine.tables import TableSpec, found_damage, mend


@functools.cache
def wait_for_compile(game: AnyGame) -> None:
    """Compile the game's search if this is its first use. A terminal is told why it waits."""
    with contextlib.closing(Compiler(games=[game.name])) as compiler, contextlib.ExitStack() as ui:
        if compiler.notice:
            complain(compiler.notice)
        if sys.stderr.isatty() and not compiler.is_ready(game.name):
            ui.enter_context(Console(stderr=True).status(f"Compiling {game.name}, once only"))
        while not compiler.wait(game.name, POLL_SECONDS):
            pass


def mend_tables() -> None:
    """Rebuild each endgame table that the searches have found damaged, and did without."""
    if not found_damage():
        return
    with progress_bar() as show:

        def on_progress(spec: TableSpec, share: float) -> None:
            show(f"Rebuilding the damaged table {spec.title}", round(share * PERCENT), PERCENT)

        mend(on_progress)
