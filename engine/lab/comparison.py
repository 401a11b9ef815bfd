"""What each depth costs one setting of the search, and what theory expects it to."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from engine.games.game import AnyGame
from engine.lab.dice import rolled
from engine.play.books import book_report, uses_book
from engine.play.players import Player
from engine.search.control import Control
from engine.search.deepening import Searcher, think
from engine.search.report import Report
from engine.search.request import Request
from engine.search.techniques import Technique

_SAMPLED_LINES, _SAMPLED_PLIES = 40, 4


@dataclass(slots=True)
class Measurement:
    """`reports` has one for each depth reached, with all the work needed to reach it from nothing.

    It grows as the search goes on. `ran_out` says that the clock stopped the next depth.
    """

    reports: list[Report[Any]] = field(default_factory=list)
    ran_out: bool = False

    @property
    def branching(self) -> float | None:
        """The effective branching factor: the b for which b^d is the deepest search's nodes."""
        last = self.reports[-1] if self.reports else None
        return last.nodes ** (1 / last.depth) if last and last.depth else None


def measure(
    game: AnyGame,
    searcher: Searcher[Any, Any],
    history: tuple[Any, ...],
    player: Player,
    into: Measurement,
    new_control: Callable[[], Control] = Control,
) -> None:
    """Without `deepening`, each depth is a search of its own, with the whole time to itself."""
    book = game.book() if player.options.only and uses_book(player.options) else None
    if from_book := book_report(game, book, history[-1], 0, {}):
        into.reports.append(from_book)
        return
    deepest = player.limits.depth or game.deepest_useful
    deepens = Technique.DEEPENING in player.options.techniques(searcher.default_techniques)
    for depth in [deepest] if deepens else range(1, deepest + 1):
        searcher.forget()
        request: Request[Any, Any] = Request(
            history, replace(player.limits, depth=depth), player.options
        )
        keep = partial(_keep, into, time.thread_time())
        report = think(searcher, request, new_control(), keep)
        if report.finding.settled and not into.reports:
            into.reports.append(report)
        if report.finding.settled or report.depth < depth:
            is_late = report.seconds >= (player.limits.seconds or math.inf)
            into.ran_out = is_late and not report.finding.settled
            return


def _keep(into: Measurement, started: float, report: Report[Any]) -> None:
    """Waiting for a window that draws is no part of what a depth costs."""
    into.reports.append(replace(report, seconds=min(report.seconds, time.thread_time() - started)))


def branching_factor(game: AnyGame, position: Any, depth: int) -> float:
    """The moves to a ply, estimated from random lines. Each distinct roll multiplies them."""
    chance, plies = random.Random(0), min(depth, _SAMPLED_PLIES)
    leaves = sum(_leaves(game, position, plies, chance) for _ in range(_SAMPLED_LINES))
    return float((leaves / _SAMPLED_LINES) ** (1 / plies))


def _leaves(game: AnyGame, position: Any, plies: int, chance: random.Random) -> int:
    """Knuth's estimate of a tree's leaves: the product of the choices along one line."""
    product = 1
    for _ in range(plies):
        if game.may_roll(position):
            product *= len(set(game.rolls(position)))
            position = rolled(game, position, chance)
        moves = game.legal_moves(position)
        if not moves:
            break
        product *= len(moves)
        position = game.after(position, chance.choice(moves))
    return product
