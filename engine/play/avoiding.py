"""A search that turns away from a move that lost before, if another is nearly as good."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.games.game import AnyGame
from engine.play.thinker import OnReport
from engine.search.control import Control
from engine.search.deepening import Searcher, think
from engine.search.report import Report
from engine.search.request import Limits, Request

_SECOND_LOOK_SHARE, _SECOND_LOOK_SECONDS = 0.1, 0.25
_CHANCE_PER_LOSS, _MOST_CHANCE = 0.02, 0.04
"""The winning chance that it gives up to avoid a move: less than review calls an inaccuracy."""


def think_avoiding(
    game: AnyGame,
    searcher: Searcher[Any, Any],
    request: Request[Any, Any],
    regrets: Mapping[Any, int],
    control: Control,
    on_report: OnReport,
) -> Report[Any]:
    """`regrets` counts each move's losses. A move that is proved best is played all the same."""
    others = tuple(move for move in game.legal_moves(request.position) if move not in regrets)
    if not (regrets and others):
        return think(searcher, request, control, on_report)
    limits, spare = request.limits, _SECOND_LOOK_SECONDS
    if limits.seconds is not None:
        spare = min(spare, limits.seconds * _SECOND_LOOK_SHARE)
        limits = replace(limits, seconds=limits.seconds - spare)
    report = think(searcher, replace(request, limits=limits), control, on_report)
    if report.move not in regrets or report.finding.proved or report.depth == 0:
        return report
    limits = Limits(report.depth, spare, limits.nodes)
    other = think(searcher, replace(request, limits=limits, root_moves=others))
    cost = game.winning_chance(report.best) - game.winning_chance(other.best)
    is_trusted = 2 * other.depth >= report.depth and not other.finding.proved
    if not is_trusted or cost > min(_CHANCE_PER_LOSS * regrets[report.move], _MOST_CHANCE):
        return report
    nodes, seconds = report.nodes + other.nodes, report.seconds + other.seconds
    return Report(other.finding, report.depth, nodes, seconds)
