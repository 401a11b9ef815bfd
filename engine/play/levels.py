"""Playing at a level: a short search, and then a choice among its best moves that may be wrong."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from engine.games.game import AnyGame
from engine.games.level import Level
from engine.play.thinker import OnReport
from engine.search.control import Control
from engine.search.deepening import Searcher, think
from engine.search.report import Line, Report
from engine.search.request import Limits, Options, Request
from engine.search.techniques import Technique

LOST_CHANCE = 0.05
"""Below this winning chance a level overlooks nothing, and errs by `LOST_ERROR_SHARE` as much."""
LOST_ERROR_SHARE = 0.25
_HASH_MEGABYTES = 2
_KNOWLEDGE = frozenset({Technique.BOOK, Technique.TABLES})


def level_limits(level: Level, limits: Limits) -> Limits:
    """The level's depth and time, where `limits` are no tighter."""
    depth, seconds = _least(level.depth, limits.depth), _least(level.seconds, limits.seconds)
    return replace(limits, depth=depth, seconds=seconds)


def level_options(level: Level, options: Options) -> Options:
    """A level that errs has no book or tables, with which it would open and end perfectly."""
    if not level.error:
        return options
    without = options.without | _KNOWLEDGE
    return replace(options, without=without, threads=1, hash_megabytes=_HASH_MEGABYTES)


def think_at_level(
    game: AnyGame,
    level: Level,
    seed: int,
    searcher: Searcher[Any, Any],
    request: Request[Any, Any],
    control: Control,
    on_report: OnReport,
) -> Report[Any]:
    """As `think`, but the answer's first line is the chosen one, which `seed` decides.

    The request should have the level's limits and options.
    """
    # A doubling cube is offered at every turn, so any error there would soon turn it.
    if not level.error or game.may_roll(request.position):
        return think(searcher, request, control, on_report)
    shown = request.options.lines
    options = replace(request.options, lines=max(shown, level.candidates))
    request = replace(request, options=options)
    report = think(searcher, request, control, lambda each: on_report(_led(each, each.best, shown)))
    chosen = _choose(game, level, random.Random(seed), searcher, request, report)
    return _led(report, chosen, shown)


def _choose(
    game: AnyGame,
    level: Level,
    chance: random.Random,
    searcher: Searcher[Any, Any],
    request: Request[Any, Any],
    report: Report[Any],
) -> Line[Any]:
    lines = report.finding.lines[: level.candidates]
    if report.best.mate is not None or len(lines) == 1:
        return report.best
    if game.winning_chance(report.best) < LOST_CHANCE:
        return _draw(lines, level.error * LOST_ERROR_SHARE, chance)
    if chance.random() >= level.oversight:
        return _draw(lines, level.error, chance)
    blind = replace(request.options, without=request.options.without | {Technique.QUIESCENCE})
    glance = think(searcher, replace(request, limits=Limits(depth=1), options=blind))
    tempting = _draw(glance.finding.lines[: level.candidates], level.error, chance).moves[:1]
    # The score that is shown and saved is what the move is really worth.
    return think(searcher, replace(request, limits=Limits(report.depth), root_moves=tempting)).best


def _draw(lines: Sequence[Line[Any]], error: float, chance: random.Random) -> Line[Any]:
    """By scores, not winning chances: in a lost game those are all alike, whatever is given up."""
    weights = [math.exp((line.score - lines[0].score) / error) for line in lines]
    return chance.choices(lines, weights)[0]


def _led(report: Report[Any], first: Line[Any], count: int) -> Report[Any]:
    """The report with `count` lines, of which this is the first."""
    others = (line for line in report.finding.lines if line.moves[:1] != first.moves[:1])
    proved = report.finding.proved and first is report.best
    finding = replace(report.finding, lines=(first, *others)[:count], proved=proved)
    return replace(report, finding=finding)


def _least[N: (int, float)](first: N | None, second: N | None) -> N | None:
    return min((limit for limit in (first, second) if limit is not None), default=None)
