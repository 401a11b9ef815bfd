"""Iterative deepening under limits: the loop that every game's search runs in."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from engine.search.control import Control
from engine.search.report import Finding, Report
from engine.search.request import MAX_DEPTH, Limits, Request
from engine.search.techniques import Technique

# A depth takes about as long as all those before it, so none starts after this share of
# the target time. Each recent change of the best move adds to the share.
_STEADY_SHARE = 0.55
_SHARE_PER_CHANGE = 0.5
_CHANGE_MEMORY = 0.6
_GLANCE = Limits(depth=1, nodes=5_000)


@dataclass(frozen=True, slots=True)
class Outset[M]:
    """What is known before any search.

    `finding` holds a legal move, if there is one to make, and a static score. `forced` says
    that there is no choice. `last_depth` is the depth at which every game from here has
    ended, or the most that the searcher can do, if that is known.
    """

    finding: Finding[M]
    forced: bool
    deepening: bool
    last_depth: int | None = None


class Searcher[P, M](Protocol):
    """One game's search to a fixed depth, with what it remembers. One thread uses it at a time."""

    @property
    def default_techniques(self) -> frozenset[Technique]: ...

    @property
    def offered_techniques(self) -> frozenset[Technique]:
        """All that this search can be asked to use."""

    @property
    def nodes(self) -> int:
        """The positions visited since `begin`, the root too."""

    def begin(self, request: Request[P, M], control: Control) -> Outset[M]:
        """Take up a request, compiling whatever it needs."""

    def search(self, depth: int) -> Finding[M] | None:
        """Search to `depth`; None if the control or the node limit ended it first."""

    def end(self) -> None:
        """Put down the request, once the control is stopped: wait for any helper threads."""

    def forget(self) -> None:
        """Drop all that earlier searches left behind, so that the next one is repeatable."""


def think[P, M](
    searcher: Searcher[P, M],
    request: Request[P, M],
    control: Control | None = None,
    on_report: Callable[[Report[M]], None] | None = None,
) -> Report[M]:
    """Search ever deeper, passing each finished depth to `on_report`, and return the deepest."""
    control = control or Control()
    outset = searcher.begin(request, control)
    started = time.perf_counter()
    report = Report(outset.finding, depth=0, nodes=0, seconds=0.0)
    changes = 0.0
    try:
        control.start_clock(request.limits)
        for depth in _depths(outset, request.limits.depth):
            finding = searcher.search(depth)
            if finding is None:
                break
            previous = report
            report = Report(finding, depth, searcher.nodes, time.perf_counter() - started)
            if on_report is not None:
                on_report(report)
            changes = changes * _CHANGE_MEMORY + (depth > 1 and report.move != previous.move)
            share = 0.0 if outset.forced else _STEADY_SHARE + _SHARE_PER_CHANGE * changes
            if finding.settled or control.is_past(share):
                break
    finally:
        control.stop()
        searcher.end()
    nodes = searcher.nodes
    if report.depth == 0 and not report.finding.settled and request.limits.nodes is None:
        # Stopped before any depth had ended, and a move that nothing judged may lose the game.
        report = think(searcher, replace(request, limits=_GLANCE, trace=None))
        nodes += report.nodes
    return replace(report, nodes=nodes, seconds=time.perf_counter() - started)


def _depths[M](outset: Outset[M], asked: int | None) -> range:
    if outset.finding.settled:
        return range(0)
    known_ends = [depth for depth in (asked, outset.last_depth) if depth is not None]
    last = min(known_ends, default=MAX_DEPTH)
    # Without a depth to go straight to, there is no way but to deepen.
    first = last if known_ends and not outset.deepening else 1
    return range(first, last + 1)
