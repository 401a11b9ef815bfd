"""The best few lines of an endless search."""

from collections.abc import Callable
from typing import Any

from pygame import Rect

from gameui.panels.lines import LineWriter
from gameui.panels.thinking import HEADER_HEIGHT, draw_header, draw_remarks
from gameui.playing.thought import Thought, Word
from gameui.theme import Type
from gameui.widgets.card import card
from gameui.widgets.layout import cut_left, cut_top, inset
from gameui.widgets.memo import Memo
from gameui.widgets.ui import Ui

ROW_HEIGHT = 26
SCORE_WIDTH = 58
REMARKS_HEIGHT = 48
FRAME_HEIGHT = HEADER_HEIGHT + 28


def height_for(lines: int, has_dice: bool) -> int:
    """Dice bring remarks on the chances and the cube."""
    return FRAME_HEIGHT + ROW_HEIGHT * lines + REMARKS_HEIGHT * has_dice


class AnalysisPanel:
    def __init__(self, choose: Callable[[tuple[Any, ...]], object]) -> None:
        self._choose = choose
        self._memo = Memo()

    def draw(self, ui: Ui, rect: Rect, thought: Thought) -> Word | None:
        """Returns the move that is pointed at."""
        writer = LineWriter(ui, "analysis", thought, self._choose)
        state = (thought, thought.latest, thought.done)
        self._memo.draw(ui, rect, state, lambda: _fill(ui, rect, thought, writer))
        return writer.pointed


def _fill(ui: Ui, rect: Rect, thought: Thought, writer: LineWriter) -> None:
    room = card(ui, rect)
    title = f"{thought.game.side_names[thought.mover]} to move"
    draw_header(ui, cut_top(room, ui.px(HEADER_HEIGHT), ui.px(6)), thought, None, title)
    draw_remarks(ui, room, thought)
    for line in thought.latest.finding.lines:
        row = cut_top(room, ui.px(ROW_HEIGHT))
        if row.bottom > rect.bottom:
            return
        score = inset(cut_left(row, ui.px(SCORE_WIDTH), ui.px(10)), 0, ui.px(2))
        ui.box(score, ui.palette.control, 4)
        ui.text(thought.assess(line).text, score.center, Type.LABEL, None, "center", score.width)
        writer.write(row, line.moves, Type.BODY)
