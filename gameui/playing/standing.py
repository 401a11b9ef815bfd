"""The user's results against the levels of one game, and the level to try next."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from engine.errors import InputError
from engine.games.game import AnyGame, Side
from engine.play.players import parse_player
from engine.play.record import RESULTS
from saves.errors import StorageError
from saves.library import Library
from saves.rows import Entry

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
COUNTED_GAMES = 1000
RECENT_GAMES = 3
FEWEST_GAMES = 2
STEP_UP_SCORE, STEP_DOWN_SCORE = 0.6, 0.3


@dataclass(frozen=True, slots=True)
class Bout:
    level: int
    points: float
    helped: bool


class Standing:
    """`entries` are finished games, newest first."""

    def __init__(self, game: AnyGame, entries: Iterable[Entry]) -> None:
        self._top = len(game.levels)
        self._bouts = [bout for bout in _bouts(entries) if bout.level <= self._top]

    def tally(self, level: int) -> tuple[int, int, int]:
        """The games won, drawn and lost."""
        points = [bout.points for bout in self._bouts if bout.level == level]
        return points.count(WIN), points.count(DRAW), points.count(LOSS)

    @property
    def suggested(self) -> int:
        """A step up or down from the level last played. A win with help counts as a draw."""
        if not self._bouts:
            return 1
        level = self._bouts[0].level
        recent = [bout for bout in self._bouts[:RECENT_GAMES] if bout.level == level]
        if len(recent) < FEWEST_GAMES:
            return level
        score = fmean(min(bout.points, DRAW) if bout.helped else bout.points for bout in recent)
        step = (score > STEP_UP_SCORE) - (score < STEP_DOWN_SCORE)
        return min(max(level + step, 1), self._top)


def read_standing(library: Library, game: AnyGame) -> Standing:
    """A library that cannot be read must not keep anybody from playing."""
    try:
        return Standing(game, library.played_here(game.name, COUNTED_GAMES))
    except StorageError:
        return Standing(game, ())


def _bouts(entries: Iterable[Entry]) -> Iterator[Bout]:
    for entry in entries:
        try:
            players = [parse_player(text) for text in entry.players or ()]
        except InputError:
            continue
        for side in Side if players else ():
            if players[side].is_human and (level := players[side.other].level):
                points = {RESULTS[side]: WIN, RESULTS[side.other]: LOSS}.get(entry.result, DRAW)
                yield Bout(level, points, entry.helped)
