"""The engine's part of the analysis screen: its lines, and what steers it."""

from pygame import Rect

from gameui import wording
from gameui.panels import advice, analysis
from gameui.panels.preparing import compile_progress
from gameui.panels.result import result_panel
from gameui.playing.knowledge import equipped
from gameui.playing.thought import Word
from gameui.screens.screen import Host
from gameui.screens.study_dialogs import dice_dialog
from gameui.settings import MOST_LINES
from gameui.study.analyst import Analyst
from gameui.study.notebook import Notebook
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button, natural_width
from gameui.widgets.card import card, placeholder
from gameui.widgets.choice import choice
from gameui.widgets.layout import centred, cut_left, cut_right
from gameui.widgets.ui import Ui

CONTROLS_HEIGHT = 30
COUNTS_WIDTH = 140


class Analysing:
    def __init__(self, host: Host, book: Notebook) -> None:
        self.analyst = Analyst(book.game, host.now, lambda job: equipped(job, host.settings, ()))
        self.on = True
        self.searching = False
        self._host, self._book = host, book
        self._lines = analysis.AnalysisPanel(book.play)

    @property
    def compiled(self) -> bool:
        return self._host.compiler.is_ready(self._book.game.name)

    @property
    def height(self) -> int:
        return analysis.height_for(self._host.settings.analysis_lines, self._book.game.has_dice)

    def toggle(self) -> None:
        self.on = not self.on

    def update(self, wanted: bool) -> object:
        book, analyst = self._book, self.analyst
        self.searching = wanted and self.on and self.compiled and book.outcome is None
        if self.searching:
            analyst.aim(book.positions, book.moves, self._host.settings.analysis_lines)
        else:
            analyst.stop()
        analyst.update()
        progress = None if self.compiled else self._host.compiler.progress
        return analyst.revision, progress and round(progress.share, 2)

    def draw_lines(self, ui: Ui, rect: Rect) -> Word | None:
        """Returns the move that is pointed at."""
        analyst, book = self.analyst, self._book
        if analyst.error is not None:
            words = wording.sentence(analyst.error)
            advice.message(ui, card(ui, rect), "The engine stopped", words)
        elif analyst.thought is not None:
            return self._lines.draw(ui, rect, analyst.thought)
        elif book.outcome is not None:
            result_panel(ui, rect, book.game, book.outcome)
        elif not self.compiled and (progress := self._host.compiler.progress):
            room = centred(card(ui, rect), ui.px(400), ui.px(60))
            compile_progress(ui, room, progress, book.game.title)
        elif not self.on:
            placeholder(ui, rect, "The engine is off. E turns it on.")
        else:
            placeholder(ui, rect, "Thinking" if self.searching else "Waiting for the review")
        return None

    def draw_controls(self, ui: Ui, row: Rect) -> None:
        analyst, host = self.analyst, self._host
        label = cut_left(row, ui.width_of("Lines", Type.LABEL) + ui.px(4), ui.px(8))
        ui.text("Lines", label.midright, Type.LABEL, ui.palette.muted, "midright")
        counts = {count: str(count) for count in range(1, MOST_LINES + 1)}
        cell = cut_left(row, ui.px(COUNTS_WIDTH))
        choice(ui, "Lines", cell, counts, host.settings.analysis_lines, self._choose_lines)
        specs = []
        if self._book.may_roll:
            specs.append(Button("Set dice", lambda: host.ask(dice_dialog(host, self._book))))
        if analyst.resting or analyst.error:
            label_text = "Try again" if analyst.error else "Go deeper"
            specs.append(Button(label_text, analyst.go_deeper, look=Look.PRIMARY))
        for spec in specs:
            button(ui, cut_right(row, natural_width(ui, spec), ui.px(6)), spec)

    def _choose_lines(self, count: int) -> None:
        self._host.change(analysis_lines=count)
