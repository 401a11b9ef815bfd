"""A line of play as words to point at, and the small board that shows where it leads."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from pygame import Rect

from gameui import paint
from gameui.boards.view import AnyView, Scene, Step
from gameui.playing.thought import Thought, Word
from gameui.theme import Type
from gameui.widgets.layout import inset
from gameui.widgets.ui import Control, Ui

PADDING = 3
PREVIEW_AREA = 250**2


class LineWriter:
    """Draws a thought's lines for one frame, and notes which move is `pointed` at.

    A click gives `choose` the line as far as that move.
    """

    def __init__(
        self,
        ui: Ui,
        key: str,
        thought: Thought,
        choose: Callable[[tuple[Any, ...]], object] | None = None,
    ) -> None:
        self._choose = choose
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
        if not moves and not skip and thought.game.may_roll(thought.position):
            ui.text("roll", (rect.left, rect.top + rect.height // rows // 2), style)
        placed = list(self._place(rect, islice(thought.words(moves), skip, None), style, rows))
        if placed and thought.game.is_roll(placed[-1][0].move):
            placed.pop()
        for index, (word, cell) in enumerate(placed, skip):
            ink = ui.palette.muted if word.is_reply else ui.palette.text
            click = self._choose and partial(self._choose, moves[: index + 1])
            key = f"{self._key} {self._written}.{index}"
            if ui.add(Control(key, cell, click, focusable=False)):
                self.pointed, ink = word, ui.palette.on_accent
                ui.box(cell, ui.palette.accent, 4)
            at = (cell.left + ui.px(PADDING), cell.centery)
            ui.text(word.text, at, style, ink, width=rect.width)

    def _place(
        self, rect: Rect, words: Iterable[Word], style: Type, rows: int
    ) -> Iterator[tuple[Word, Rect]]:
        padding, height = self._ui.px(PADDING), rect.height // rows
        left, row = rect.left - padding, 0
        for word in words:
            width = min(self._ui.width_of(word.text, style), rect.width) + 2 * padding
            if left + width > rect.right + padding:
                left, row = rect.left - padding, row + 1
            if row == rows:
                return
            yield word, Rect(left, rect.top + row * height, width, height)
            left += width


def preview(ui: Ui, panel: Rect, word: Word, board: AnyView) -> None:
    """A small board beside `panel`, turned as `board` is."""
    step, shown = Step(word.before, word.move), board.scene
    scene = Scene(word.after, step, flipped=shown.flipped, mirrored=shown.mirrored)
    height = (PREVIEW_AREA / board.aspect) ** 0.5
    size = (ui.px(height * board.aspect), ui.px(height))
    picture = board.picture(scene, size)
    border = ui.px(6)
    card = picture.get_rect().inflate(2 * border, 2 * border)
    card.midtop = (panel.centerx, panel.bottom + border)
    if card.bottom > ui.surface.height:
        card.bottom = panel.top - border
    paint.shadow(ui.surface, card, ui.palette.shadow, border, ui.px(14))
    ui.box(card, ui.palette.control_hover)
    ui.surface.blit(picture, inset(card, border))
