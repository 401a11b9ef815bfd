"""One game, between any two of people and engines."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import pygame
from pygame import Rect

from engine.games.game import Side
from engine.play.experience import OPENING_PLIES, PastGame
from engine.play.record import Record
from engine.play.table import seated_record
from gameui.keys import Shortcut
from gameui.panels.lines import preview
from gameui.panels.result import result_panel
from gameui.panels.thinking import ThinkingPanel, placeholder
from gameui.playing.thought import Word
from gameui.screens.arrangement import GAP, arrange
from gameui.screens.board_screen import BUTTON_HEIGHT, BoardScreen
from gameui.screens.header import HEIGHT, header
from gameui.screens.player_form import ROW_HEIGHT
from gameui.screens.screen import Host
from gameui.widgets.button import Button, Look, button_row
from gameui.widgets.dialog import Dialog
from gameui.widgets.layout import cut_bottom, cut_top
from gameui.widgets.ui import Ui
from saves.experience import experience_for

RESULT_HEIGHT = 54
THINKING_SHARE = 0.52


class GameScreen(BoardScreen):
    def __init__(self, host: Host, record: Record, game_id: int | None = None) -> None:
        super().__init__(host, record, game_id)
        self.viewer.flipped = self.sitting.people == [Side.SECOND]
        self._shows_outcomes = False
        self._past = lru_cache(1)(partial(experience_for, host.library, record))
        self._thinking = ThinkingPanel("thinking")

    def shortcuts(self) -> Sequence[Shortcut]:
        sitting, name = self.sitting, self.game.name
        if sitting.people:
            own = [
                Shortcut(pygame.K_h, "Hint", self._hint),
                Shortcut(pygame.K_SPACE, "Play the hint, or make the engine move", self._go_on),
            ]
        else:
            own = [Shortcut(pygame.K_SPACE, "Pause or resume", sitting.toggle_pause)]
        if self._may_show_outcomes:
            own.append(
                Shortcut(pygame.K_o, "Show or hide each move’s outcome", self._toggle_outcomes)
            )
        return (
            *own,
            *super().shortcuts(),
            Shortcut(pygame.K_z, "Take back", self._take_back, command=True),
            Shortcut(pygame.K_n, "New game", partial(self.host.plan_game, name), command=True),
            Shortcut(pygame.K_ESCAPE, "Go home; the game is kept", self._escape),
        )

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return self.viewer.board.keys if self.sitting.people else ()

    def close(self) -> None:
        if self.table.clock is not None and self.table.outcome is None:
            self._keep(self.table.record)
        super().close()

    def draw(self, ui: Ui, room: Rect) -> None:
        panelled = self._has_thinking_panel()
        places = arrange(ui, room, self.viewer.board.aspect)
        side, gap = places.side, ui.px(GAP)
        top = cut_top(side, ui.px(HEIGHT), gap)
        height = round((side.height - ui.px(BUTTON_HEIGHT)) * THINKING_SHARE)
        panel = cut_top(side, height, gap) if panelled else None
        pointed = self._draw_thinking(ui, panel) if panel else None
        button_row(ui, cut_bottom(side, ui.px(BUTTON_HEIGHT), gap), self._buttons())
        if self.table.outcome is not None:
            result_panel(
                ui, cut_bottom(side, ui.px(RESULT_HEIGHT), gap), self.game, self.table.outcome
            )
        elif not self.sitting.people:
            self._draw_pace(ui, cut_bottom(side, ui.px(ROW_HEIGHT), gap))
        self._moves.draw(ui, side, self._sheet, self.viewer, self._caption())
        header(ui, top, self.host, self._title, *self._header_buttons())
        self._draw_stage(ui, places, with_bar=panelled)
        if panel and pointed:
            preview(ui, panel, pointed, self.viewer.board)

    def _keep(self, record: Record) -> None:
        # A game that was only looked at must not take the place of the one to continue.
        if self._autosave.game_id is not None or not all(map(self.game.is_roll, self.table.moves)):
            self._autosave.save(record)

    def _experience(self) -> tuple[PastGame, ...]:
        settings = self.host.settings
        if not settings.use_experience or len(self.table.moves) >= OPENING_PLIES:
            return ()
        return self._past(settings.experience_since)

    @property
    def _may_show_outcomes(self) -> bool:
        return self.game.has_outcomes and not self._record.strict

    def _toggle_outcomes(self) -> None:
        self._shows_outcomes = not self._shows_outcomes
        if self.table.outcome is None:
            self.table.amend(helped=True)

    def _outcomes(self) -> tuple[tuple[Any, float, str], ...]:
        if not self._shows_outcomes:
            return ()
        lines = self.game.move_outcomes(self.table.positions[self.viewer.ply])
        return tuple(
            (move, line.score, self.game.proved_text(line)) for move, line in lines.items()
        )

    def _header_buttons(self) -> tuple[Button, ...]:
        label = "Hide outcomes" if self._shows_outcomes else "Show outcomes"
        outcomes = Button(label, self._toggle_outcomes, "grid-3x3", Look.QUIET, "O")
        return (*([outcomes] if self._may_show_outcomes else []), *super()._header_buttons())

    def _has_thinking_panel(self) -> bool:
        sitting = self.sitting
        if len(sitting.people) == len(Side) and not (sitting.thoughts or sitting.hinted):
            return False
        return self.host.settings.show_thinking or not self._compiled

    def _draw_thinking(self, ui: Ui, rect: Rect) -> Word | None:
        if not self._compiled:
            self._draw_compiling(ui, rect)
        elif thought := self._thought():
            return self._thinking.draw(ui, rect, thought)
        else:
            placeholder(ui, rect, "The engine’s search shows here when it thinks.")
        return None

    def _buttons(self) -> list[Button]:
        sitting, table = self.sitting, self.table
        undo = self._take_back if table.can_take_back or sitting.person_to_act else None
        take_back = Button("Take back", undo if table.moves else None, "undo-2")
        new_game = Button("New game", partial(self.host.plan_game, self.game.name), "plus")
        if table.outcome is not None:
            play_on = Button("Play on untimed", sitting.drop_clock, "timer-off")
            rematch = Button("Rematch", self._rematch, "repeat", Look.PRIMARY)
            return [play_on if table.ended_on_time else take_back, new_game, rematch]
        if not sitting.people:
            return [take_back, *self._engine_buttons()]
        return [take_back, self._help_button(), Button("Resign", self._confirm_resignation, "flag")]

    def _help_button(self) -> Button:
        sitting = self.sitting
        if sitting.error:
            return Button("Try again", sitting.retry, "refresh-cw", Look.PRIMARY)
        if not self.table.player.is_human:
            return Button("Move now", sitting.hurry if sitting.thinking else None, "fast-forward")
        wanted = sitting.may_hint and not sitting.hinted
        return Button("Hint", self._hint if wanted else None, "lightbulb", shortcut="H")

    def _hint(self) -> None:
        self.viewer.go(self.viewer.last_ply)
        self.sitting.hint()

    def _go_on(self) -> None:
        if self.viewer.live:
            self.sitting.hurry()
            self.sitting.play_hint()

    def _take_back(self) -> None:
        if not self.viewer.board.cancel():
            self.sitting.take_back()

    def _escape(self) -> None:
        if not self.viewer.board.cancel():
            self.host.go_home()

    def _confirm_resignation(self) -> None:
        people = self.sitting.people
        side = self.table.mover if self.table.mover in people else people[0]
        resign = Button("Resign", partial(self.sitting.resign, side), look=Look.PRIMARY)
        words = f"{self.game.side_names[side.other]} will win."
        title = f"Resign as {self.game.side_names[side]}?"
        self.host.ask(Dialog(title, words, [resign], dismiss="Play on"))

    def _rematch(self) -> None:
        first, second = self.table.players
        start, record = self.table.positions[0], self._record
        fields = {"time_control": record.time_control, "strict": record.strict}
        self.host.play(seated_record(self.game, start, record.setup, (second, first), **fields))
