"""The one way from any game's opening book to a move."""

import random
from collections.abc import Sequence
from typing import Any

from engine.games.book import Book, BookMove
from engine.play.job import Job
from engine.search.report import Finding, Line, Report, Source
from engine.search.techniques import Technique

_LONGEST_LINE = 12


def book_report(job: Job, book: Book | None) -> Report[Any] | None:
    """A move drawn from the book by the job's seed; None if the job must be searched."""
    uses_book = Technique.BOOK in job.player.options.techniques(frozenset({Technique.BOOK}))
    choices = book(job.position) if book and uses_book and job.in_play else ()
    if book is None or not choices:
        return None
    (chosen,) = random.Random(job.seed).choices(choices, [choice.weight for choice in choices])
    line = Line(_main_line(job, book, chosen.move), chosen.value or 0.0)
    finding = Finding((line,), chosen.value is not None, settled=True, source=Source.BOOK)
    return Report(finding, depth=0, nodes=0, seconds=0.0)


def _main_line(job: Job, book: Book, first: Any) -> tuple[Any, ...]:
    moves, position = [first], job.position
    while len(moves) < _LONGEST_LINE:
        position = job.game.after(position, moves[-1])
        choices: Sequence[BookMove[Any]] = book(position)
        if not choices:
            break
        moves.append(max(choices, key=lambda choice: choice.weight).move)
    return tuple(moves)
