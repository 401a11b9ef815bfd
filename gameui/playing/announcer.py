"""Which sounds a game makes as it goes on."""

from collections.abc import Callable

from engine.games.game import Side
from gameui.boards.view import AnyView, Step
from gameui.playing.sitting import Sitting
from gameui.sounds import Sound

QUIET_PACE = 0.25
"""At a shorter pace two engines make no sound."""


class Announcer:
    def __init__(self, sitting: Sitting, board: AnyView, play: Callable[[Sound], None]) -> None:
        self._sitting, self._board, self._play = sitting, board, play
        self._plies, self._was_open = len(sitting.table.moves), sitting.table.outcome is None
        self._short_of_time: set[Side] = set()

    def hear_changes(self) -> None:
        sitting, table = self._sitting, self._sitting.table
        moved, self._plies = len(table.moves) > self._plies, len(table.moves)
        ended, self._was_open = self._was_open and table.outcome, table.outcome is None
        if not (sitting.people or sitting.paused) and sitting.pace < QUIET_PACE:
            return
        if ended or (moved and sitting.between_games):
            self._play(Sound.END)
        elif moved and not table.game.is_pass(table.moves[-1]):
            self._play(self._board.sound(Step(table.positions[-2], table.moves[-1])))

    def warn_of_time(self, side: Side) -> None:
        """Once a game for each person, or an increment would set it off at every move."""
        if side in self._sitting.people and side not in self._short_of_time:
            self._short_of_time.add(side)
            self._play(Sound.LOW_TIME)
