"""A line of play as words to point at, and the small board that shows where it leads."""

from dataclasses import replace
from itertools import islice
from typing import Any

from pygame import Rect

from gameui import paint
from gameui.boards.view import AnyView, Step
from gameui.playing.thought import Thought, Word
from gameui.theme import Type
from gameui.widgets.layout import inset
from gameui.widgets.ui import Control, Ui

PREVIEW_AREA = 250**2


class LineWriter:
    """Draws a thought's lines for one frame, and notes which move is `pointed` at."""

    def __init__(self, ui: Ui, key: str, thought: Thought) -> None:
        self.pointed: Word | None = None
        self._ui, self._key, self._thought = ui, key, thought
        self._written = 0

    def write(
        self,
        rect: Rect,
        moves: tuple[Any, ...],
        style: Type = Type.SMALL,
        rows: int = 1,
        skip: int = 0,
    ) -> None:
        """Write as many of the moves, but for the first `skip`, as fit in so many rows."""
        ui, thought = self._ui, self._thought
        self._written += 1
        space, height = ui.px(3), rect.height // rows
        left, row = rect.left - space, 0
        for index, word in islice(enumerate(thought.words(moves)), skip, None):
            width = min(ui.width_of(word.text, style), rect.width) + 2 * space
            if left + width > rect.right + space:
                left, row = rect.left - space, row + 1
            if row == rows:
                return
            cell = Rect(left, rect.top + row * height, width, height)
            ink = ui.palette.muted if word.is_reply else ui.palette.text
            if ui.add(Control(f"{self._key} {self._written}.{index}", cell, focusable=False)):
                self.pointed = word
                ui.box(cell, ui.palette.accent, 4)
                ink = ui.palette.on_accent
            ui.text(word.text, (left + space, cell.centery), style, ink, width=rect.width)
            left += width


def preview(ui: Ui, panel: Rect, word: Word, board: AnyView) -> None:
    """A small board beside `panel`, turned as `board` is."""
    bare = replace(board.scene, legal=(), may_roll=False, premover=None, best=None, outcome=None)
    height = (PREVIEW_AREA / board.aspect) ** 0.5
    size = (ui.px(height * board.aspect), ui.px(height))
    picture = board.picture(
        replace(bare, position=word.after, last=Step(word.before, word.move)), size
    )
    border = ui.px(6)
    card = picture.get_rect().inflate(2 * border, 2 * border)
    card.midtop = (panel.centerx, panel.bottom + border)
    if card.bottom > ui.surface.height:
        card.bottom = panel.top - border
    paint.shadow(ui.surface, card, ui.palette.shadow, border, ui.px(14))
    ui.box(card, ui.palette.control_hover)
    ui.surface.blit(picture, inset(card, border))
