"""Questions that the engine answers about a person's game: was that a blunder, is this a draw?

Each is a generator that yields jobs and is sent their reports, so that its caller never waits.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any

from engine.games.game import AnyGame
from engine.play.grading import Grade, grade
from engine.play.job import Job
from engine.play.players import Player
from engine.search.report import Line, Report
from engine.search.request import Limits, Options

type Question[T] = Generator[Job, Report[Any], T]

SEAT = "adviser"
SEARCH_SECONDS = 0.15
DRAW_WHEN_BEHIND = 0.35
DRAW_WHEN_LEVEL = 0.52
"""The winning chances up to which the engine takes a draw: at any time, and late in the game."""
LATE_PLIES = 60


@dataclass(frozen=True, slots=True)
class Blunder:
    """What was played in `position`, with the engine's answer to it, and what was best."""

    position: Any
    played: Line[Any]
    best: Line[Any]


def blunder_in(game: AnyGame, positions: tuple[Any, ...], move: Any) -> Question[Blunder | None]:
    """Whether a review would call this move, made at the last of `positions`, a blunder."""
    job = _job(game, positions)
    report = yield job
    if report.move is not None and _line_of(report, move) is None:
        # Two scores can be compared only if they come from one depth.
        report = yield replace(job, root_moves=(report.move, move))
    played = _line_of(report, move)
    if played is None or grade(game, game.worth(report.best) - game.worth(played)) != Grade.BLUNDER:
        return None
    return Blunder(positions[-1], played, report.best)


def takes_draw(game: AnyGame, positions: tuple[Any, ...]) -> Question[bool]:
    """Whether the engine accepts the mover's offer of a draw."""
    report = yield _job(game, positions)
    if report.finding.proved:
        return report.best.score >= 0
    most = DRAW_WHEN_LEVEL if len(positions) > LATE_PLIES else DRAW_WHEN_BEHIND
    return 1 - game.winning_chance(report.best) <= most


def _job(game: AnyGame, positions: tuple[Any, ...]) -> Job:
    adviser = Player(limits=Limits(game.deepest_useful, SEARCH_SECONDS), options=Options(lines=2))
    return Job(game, adviser, positions, seat=SEAT)


def _line_of(report: Report[Any], move: Any) -> Line[Any] | None:
    return next((line for line in report.finding.lines if line.moves[:1] == (move,)), None)
