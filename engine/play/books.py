"""The one way from any game's opening book to a move."""

import random
from collections.abc import Mapping
from typing import Any

from engine.games.book import Book
from engine.games.game import AnyGame
from engine.search.report import Finding, Line, Report, Source
from engine.search.request import Options
from engine.search.techniques import Technique

_LONGEST_LINE = 12
_SHARE_PER_LOSS, _MOST_LOSSES = 0.25, 8


def uses_book(options: Options) -> bool:
    return Technique.BOOK in options.techniques(frozenset({Technique.BOOK}))


def book_report(
    game: AnyGame, book: Book | None, position: Any, seed: int, regrets: Mapping[Any, int]
) -> Report[Any] | None:
    """A move drawn by weight, less often for each of its `regrets`; None if a search must decide.

    That is so out of the book, and where its only move has lost and is not proved best.
    """
    if book is None or not (choices := book(position)):
        return None
    if len(choices) == 1 and choices[0].move in regrets and choices[0].value is None:
        return None
    losses = (min(regrets.get(choice.move, 0), _MOST_LOSSES) for choice in choices)
    weights = [
        each.weight * _SHARE_PER_LOSS**lost for each, lost in zip(choices, losses, strict=True)
    ]
    (chosen,) = random.Random(seed).choices(choices, weights)
    line = Line(_main_line(game, book, position, chosen.move), chosen.value or 0.0)
    finding = Finding((line,), chosen.value is not None, settled=True, source=Source.BOOK)
    return Report(finding, depth=0, nodes=0, seconds=0.0)


def _main_line(game: AnyGame, book: Book, position: Any, first: Any) -> tuple[Any, ...]:
    moves = [first]
    while len(moves) < _LONGEST_LINE:
        position = game.after(position, moves[-1])
        if not (choices := book(position)):
            break
        moves.append(max(choices, key=lambda choice: choice.weight).move)
    return tuple(moves)
