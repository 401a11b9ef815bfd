"""A series between two engines: both their searches, both their curves, and the score."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from engine.games.game import Side
from engine.play.record import Record
from engine.play.table import Table
from gameui import wording
from gameui.keys import Shortcut
from gameui.panels import score
from gameui.panels.evaluation import Curve, graph
from gameui.panels.lines import preview
from gameui.panels.thinking import ThinkingPanel
from gameui.playing.series import Series
from gameui.playing.sitting import RESULT_PACES
from gameui.playing.thought import Word
from gameui.screens.arrangement import GAP, arrange
from gameui.screens.board_screen import BUTTON_HEIGHT, BoardScreen
from gameui.screens.header import HEIGHT, header
from gameui.screens.screen import Host
from gameui.theme import Colour
from gameui.widgets.button import Button, Look, button, button_row
from gameui.widgets.card import placeholder
from gameui.widgets.layout import cut_bottom, cut_left, cut_top
from gameui.widgets.memo import Memo
from gameui.widgets.ui import Ui

SEATS = ("first player", "second player")
THINKING_HEIGHT = 96
GRAPH_SHARE = 0.46


class WatchScreen(BoardScreen):
    def __init__(self, host: Host, series: Series) -> None:
        super().__init__(host, series.record, seats=SEATS)
        self.series = series
        self._thinking = [ThinkingPanel(seat) for seat in SEATS]
        self._graph = Memo()
        self._still_since = host.now()

    def shortcuts(self) -> Sequence[Shortcut]:
        new_series = partial(self.host.plan_series, self.game.name)
        return (
            Shortcut(pygame.K_SPACE, "Pause or resume", self.sitting.toggle_pause),
            *super().shortcuts(),
            Shortcut(pygame.K_n, "New series", new_series, command=True),
            Shortcut(pygame.K_ESCAPE, "End the series and go home", self.host.go_home),
        )

    def update(self) -> object:
        viewer, now = self.viewer, self.host.now()
        waiting = self.sitting.paused or viewer.board.animating or not viewer.live
        if self.table.outcome is None or waiting or self.series.finished:
            self._still_since = now
        elif now - self._still_since >= RESULT_PACES * self.host.settings.pace:
            self._next_game()
        return self.series.number, super().update()

    def draw(self, ui: Ui, room: Rect) -> None:
        shown = self.host.settings.show_thinking
        places = arrange(ui, room, self.viewer.board.aspect, wants_shelf=shown)
        side, gap, series = places.side, ui.px(GAP), self.series
        colours = (ui.palette.good, ui.palette.warning)
        top = cut_top(side, ui.px(HEIGHT), gap)
        score.score_panel(ui, cut_top(side, ui.px(score.HEIGHT), gap), series, colours,
                          by_points=self.game.has_dice)  # fmt: skip
        self._draw_controls(ui, cut_bottom(side, ui.px(BUTTON_HEIGHT), gap))
        both = cut_top(side, 2 * ui.px(THINKING_HEIGHT) + gap, gap) if shown else None
        pointed = self._draw_thinking(ui, both, colours) if both else None
        if shown:
            rect = places.shelf or cut_top(side, round(side.height * GRAPH_SHARE), gap)
            state = (self.sitting, self.sitting.revision, self.viewer.ply)
            self._graph.draw(ui, rect, state, partial(self._draw_graph, ui, rect, colours))
        self._moves.draw(ui, side, self._sheet, self.viewer, self._caption())
        title = (
            "Series over" if series.finished else f"Game {series.number + 1} of {series.games:,}"
        )
        header(ui, top, self.host, title, *self._header_buttons())
        self._draw_stage(ui, places, with_bar=shown)
        if both and pointed:
            preview(ui, both, pointed, self.viewer.board)

    def _keep(self, record: Record) -> None:
        # Only finished games are saved, so that none takes the place of the one to continue.
        if record.outcome is not None:
            self._autosave.save(record)
            self.series.count(record.outcome)

    def _next_game(self) -> None:
        paused, flipped = self.sitting.paused, self.viewer.flipped
        self._autosave.close()
        self.series.advance()
        first = self.series.sides[0]
        self._take_up(
            Table(self.series.record, self.host.now), None, (SEATS[first], SEATS[first.other])
        )
        self.sitting.paused, self.viewer.flipped = paused, flipped

    def _step(self) -> None:
        if self.table.outcome is None:
            super()._step()
        elif not self.series.finished:
            self.sitting.paused = True
            self._next_game()

    def _status(self, side: Side) -> str:
        """A result stands on the winner's plate, where it hides no control."""
        outcome = self.table.outcome
        if outcome is not None and side is (outcome.winner or Side.FIRST):
            return wording.result(self.game, outcome)
        return super()._status(side)

    def _draw_controls(self, ui: Ui, row: Rect) -> None:
        if self.series.finished:
            again = partial(self.host.plan_series, self.game.name)
            button(ui, row, Button("New series", again, "plus", Look.PRIMARY))
        else:
            button_row(ui, cut_left(row, row.width // 2, ui.px(14)), self._engine_buttons())
            self._draw_pace(ui, row)

    def _draw_thinking(self, ui: Ui, rect: Rect, colours: Sequence[Colour]) -> Word | None:
        if not self._compiled:
            self._draw_compiling(ui, rect)
            return None
        room, pointed = rect.copy(), None
        for index, side in enumerate(self.series.sides):
            cell = cut_top(room, ui.px(THINKING_HEIGHT), ui.px(GAP))
            if thought := self._thought(side):
                pointed = self._thinking[index].draw(ui, cell, thought, colours[index]) or pointed
            else:
                placeholder(ui, cell, f"No search from {self.game.side_names[side]} yet.")
        return pointed

    def _draw_graph(self, ui: Ui, rect: Rect, colours: Sequence[Colour]) -> None:
        curves = [
            Curve(self._chances(side), colours[index], square=index > 0)
            for index, side in enumerate(self.series.sides)
        ]
        plies = (self.viewer.ply, self.viewer.last_ply)
        graph(ui, rect, curves, self.game.side_names, plies, self.viewer.go)

    def _chances(self, side: Side) -> list[tuple[int, float]]:
        thoughts = self.sitting.thoughts.items()
        return [
            (ply, thought.chance)
            for ply, thought in thoughts
            if thought.mover is side and thought.latest.is_scored
        ]
