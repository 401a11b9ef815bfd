"""Shows users' own text, and the progress of long commands, on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

PERCENT = 100


def one_line(value: object) -> str:
    """Text in which no character can break a row or steer the terminal."""
    text = str(value)
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Gives `show(label, done, total)`, where a total of 0 is not known yet.

    The bar is on standard error, only if that is a terminal, and goes when the block ends.
    """
    if not sys.stderr.isatty():
        yield lambda label, done, total: None
        return
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda label, done, total: bar.update(
            task, description=label, completed=done, total=total or None
        )
