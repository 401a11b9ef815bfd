"""What playing, watching and analysing share: a board with its plates, its bar and its keys."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame.event import Event

from engine.games.game import AnyGame, Side
from engine.play.record import Record
from gameui import wording
from gameui.keys import COMMAND_NAME, Shortcut
from gameui.panels.evaluation import EvaluationBar, bar_tip
from gameui.panels.moves import Steps
from gameui.panels.players import Plate, plate
from gameui.playing.thought import Assessment
from gameui.playing.viewer import Viewer
from gameui.screens.arrangement import Arrangement
from gameui.screens.files import ask_to_save, copy_game, copy_position
from gameui.screens.screen import Host, Screen
from gameui.widgets.button import Button, Look
from gameui.widgets.ui import Ui
from saves.autosave import Autosave


class StageScreen(Screen):
    game: AnyGame
    viewer: Viewer
    _autosave: Autosave

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._bar = EvaluationBar(host.now)
        self._notches = 0.0

    @property
    @abstractmethod
    def record(self) -> Record:
        """The game as it stands."""

    @property
    @abstractmethod
    def _steps(self) -> Steps:
        """The line through which the keys and the wheel lead."""

    @abstractmethod
    def _plate(self, side: Side) -> Plate: ...

    @abstractmethod
    def _assessment(self) -> Assessment: ...

    @property
    def moving(self) -> bool:
        return self.viewer.board.needs_draw

    @property
    def warning(self) -> str | None:
        if (error := self._autosave.error) is None:
            return None
        trouble = wording.sentence(f"this game is not being saved: {error}")
        return f"{trouble} {COMMAND_NAME}+S saves it elsewhere."

    def shortcuts(self) -> Sequence[Shortcut]:
        steps = self._steps
        return (
            Shortcut(pygame.K_LEFT, "Previous move", partial(steps.go, steps.ply - 1)),
            Shortcut(pygame.K_RIGHT, "Next move", self._step_forward),
            Shortcut(pygame.K_HOME, "First position", partial(steps.go, 0)),
            Shortcut(pygame.K_END, "Last position", partial(steps.go, steps.last_ply)),
            Shortcut(pygame.K_f, "Flip the board", self.viewer.flip),
            Shortcut(pygame.K_c, "Copy the position", self._copy_position, command=True),
            Shortcut(pygame.K_c, "Copy the game", self._copy_game, command=True, shift=True),
            Shortcut(pygame.K_s, "Save the game as a file", self._save_as, command=True),
        )

    def close(self) -> None:
        self._autosave.close()
        if self._autosave.error is not None:
            # The tries go on for as long as the window is open.
            self._autosave.save(self.record)

    @property
    def _position(self) -> Any:
        """The one on the board."""
        return self.viewer.board.scene.position

    @property
    def _flip_button(self) -> Button:
        return Button("Flip", self.viewer.flip, "arrow-down-up", Look.QUIET, "F")

    def _step_forward(self) -> None:
        self._steps.go(self._steps.ply + 1)

    def _step_by_wheel(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._notches, plies = math.modf(self._notches - event.precise_y)
            self._steps.go(self._steps.ply + int(plies))

    def _copy_position(self) -> None:
        copy_position(self.host, self.game, self._position)

    def _copy_game(self) -> None:
        copy_game(self.host, self.record)

    def _save_as(self) -> None:
        ask_to_save(self.host, self.record)

    def _draw_stage(self, ui: Ui, places: Arrangement, with_bar: bool = True) -> None:
        board, flipped = self.viewer.board, self.viewer.flipped
        for rect, side in zip(places.plates, reversed(Side) if flipped else Side, strict=True):
            board.draw_lead(ui.surface, plate(ui, rect, self._plate(side)), side, ui.theme)
        if with_bar:
            tip = bar_tip(self.game, self._assessment().text)
            self._bar.draw(ui, places.bar, board.side_colours, flipped, tip)
        board.draw(ui.surface, places.board, ui.theme)
