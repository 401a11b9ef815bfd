"""One game, between any two of people and engines."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.games.game import Side
from engine.play.record import Record
from engine.play.seating import seated_record
from gameui.boards.keyboard import DIGITS, ENTER
from gameui.keys import Shortcut
from gameui.panels.dice import ENTRY_HEIGHT, FACES, DiceEntry, dice_dialog
from gameui.panels.lines import preview
from gameui.panels.result import result_panel
from gameui.panels.thinking import ThinkingPanel
from gameui.playing.thought import Word
from gameui.screens import game_dialogs
from gameui.screens.arrangement import GAP, arrange
from gameui.screens.board_screen import BUTTON_HEIGHT, BoardScreen
from gameui.screens.header import HEIGHT, header
from gameui.screens.rules import rules_dialog
from gameui.screens.screen import Host
from gameui.widgets.button import Button, Look, button, natural_width, packed_row
from gameui.widgets.card import placeholder
from gameui.widgets.dialog import Dialog
from gameui.widgets.form import ROW_HEIGHT
from gameui.widgets.layout import cut_bottom, cut_right, cut_top
from gameui.widgets.ui import Ui

RESULT_HEIGHT = 54
THINKING_SHARE = 0.52


class GameScreen(BoardScreen):
    def __init__(self, host: Host, record: Record, game_id: int | None = None) -> None:
        super().__init__(host, record, game_id)
        self.viewer.flipped = self.sitting.people == [Side.SECOND]
        self._shows_outcomes = False
        self._thinking = ThinkingPanel("thinking")
        self._dice = DiceEntry(self.sitting.enter_dice)
        self._warning: Dialog | None = None

    def update(self) -> object:
        sitting = self.sitting
        sitting.warns = self.host.settings.warn_of_blunders and self._compiled
        if self._warning is not None and self.host.dialog is not self._warning:
            sitting.blunder = self._warning = None
        look = super().update()
        if sitting.blunder is not None and self.host.dialog is None:
            self._warning = game_dialogs.blunder(sitting, sitting.blunder)
            self.host.ask(self._warning)
        return look, sitting.awaits_dice

    def handle(self, event: Event) -> None:
        if not (self.sitting.awaits_dice and event.type == pygame.KEYDOWN):
            super().handle(event)
        elif event.key in DIGITS and str(DIGITS[event.key]) in FACES:
            self._dice.add(str(DIGITS[event.key]))
        elif event.key == pygame.K_BACKSPACE:
            self._dice.erase()
        elif event.key in ENTER:
            self._dice.confirm()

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
            Shortcut(pygame.K_l, "Take this position to the Lab", self._open_lab),
            Shortcut(pygame.K_z, "Take back", self._take_back, command=True),
            Shortcut(pygame.K_r, "Review the finished game", self._review, command=True),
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
        self._draw_buttons(ui, cut_bottom(side, ui.px(BUTTON_HEIGHT), gap))
        if self.sitting.awaits_dice:
            self._dice.draw(ui, cut_bottom(side, ui.px(ENTRY_HEIGHT), gap), self._dice_prompt())
        if self.table.outcome is not None:
            row = cut_bottom(side, ui.px(RESULT_HEIGHT), gap)
            review = Button("Review", self._review if self.table.moves else None, "chart-spline")
            button(ui, cut_right(row, natural_width(ui, review), ui.px(8)), review)
            result_panel(ui, row, self.game, self.table.outcome)
        elif not self.sitting.people:
            self._draw_pace(ui, cut_bottom(side, ui.px(ROW_HEIGHT), gap))
        self._moves.draw(ui, side, self._sheet, self.viewer, self._caption())
        rules = Button("Rules", self._show_rules, "book-open", Look.QUIET)
        header(ui, top, self.host, self.game.title, rules, *self._header_buttons())
        self._draw_stage(ui, places, with_bar=panelled)
        if panel and pointed:
            preview(ui, panel, pointed, self.viewer.board)

    def _keep(self, record: Record) -> None:
        # A game that was only looked at must not take the place of the one to continue.
        if self._autosave.game_id is not None or not all(map(self.game.is_roll, self.table.moves)):
            self._autosave.save(record)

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
        lab = Button(
            "Lab", None if self._forbids_help else self._open_lab, "flask-conical", Look.QUIET, "L"
        )
        return (*([outcomes] if self._may_show_outcomes else []), lab, *super()._header_buttons())

    def _open_lab(self) -> None:
        """The Lab shows the best move, so it counts as help in a game that goes on."""
        if self._forbids_help:
            return
        if self.table.outcome is None and self.sitting.people:
            self.table.amend(helped=True)
            self._keep(self.table.record)
        history = self.table.positions[: self.viewer.ply + 1]
        self.host.open_lab(self.game.name, history, self._record.setup)

    def _has_thinking_panel(self) -> bool:
        sitting = self.sitting
        if len(sitting.people) == len(Side) and not (sitting.thoughts or sitting.hinted):
            return False
        return self._shows_thinking or not self._compiled

    def _draw_thinking(self, ui: Ui, rect: Rect) -> Word | None:
        if not self._compiled:
            self._draw_compiling(ui, rect)
        elif thought := self._thought():
            return self._thinking.draw(ui, rect, thought)
        else:
            placeholder(ui, rect, "The engine’s search shows here when it thinks.")
        return None

    def _draw_buttons(self, ui: Ui, row: Rect) -> None:
        extra = None
        if self.game.has_dice:
            extra = Button("Dice", lambda: self.host.ask(dice_dialog(self.table)), "dices")
        elif self.game.has_draws and self.sitting.people and self.table.outcome is None:
            offer = self._offer_draw if self.sitting.may_offer_draw else None
            extra = Button("Offer a draw", offer, "handshake")
        if extra is not None:
            button(ui, cut_right(row, row.height, ui.px(8)), extra, labelled=False)
        packed_row(ui, row, self._buttons())

    def _buttons(self) -> list[Button]:
        sitting, table = self.sitting, self.table
        may_undo = table.can_take_back or (sitting.person_to_act and not table.strict)
        undo = self._take_back if may_undo else None
        take_back = Button("Take back", undo if table.moves else None, "undo-2")
        new_game = Button("New game", partial(self.host.plan_game, self.game.name), "plus")
        if table.outcome is not None:
            play_on = Button("Play on untimed", sitting.drop_clock, "timer-off")
            rematch = Button("Rematch", self._rematch, "repeat", Look.PRIMARY)
            may_play_on = table.ended_on_time and not table.strict
            return [play_on if may_play_on else take_back, new_game, rematch]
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
        self.host.ask(game_dialogs.resignation(self.sitting))

    def _offer_draw(self) -> None:
        sitting, other = self.sitting, self.table.mover.other
        if other in sitting.people:
            self.host.ask(game_dialogs.draw_offer(sitting))
        else:
            words = f"{self.game.side_names[other]} declines the draw."
            sitting.offer_draw(partial(self.host.notify, words))

    def _dice_prompt(self) -> str:
        game, position = self.game, self.table.position
        movers = {game.mover(game.after(position, roll)) for roll in game.rolls(position)}
        if len(movers) > 1:
            return "{}’s die, then {}’s".format(*game.side_names)
        return f"Enter {game.side_names[movers.pop()]}’s roll"

    def _show_rules(self) -> None:
        self.host.ask(rules_dialog(self.game, self._record.setup.rules))

    def _review(self) -> None:
        if self.table.outcome is not None:
            self._autosave.close()
            self.host.study(self.table.record, self._autosave.game_id, review=True)

    def _rematch(self) -> None:
        first, second = self.table.players
        start, record = self.table.positions[0], self._record
        fields = {name: getattr(record, name) for name in ("time_control", "strict", "typed_dice")}
        self.host.play(seated_record(self.game, start, record.setup, (second, first), **fields))
