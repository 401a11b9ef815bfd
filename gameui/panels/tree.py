"""The move list of a game under analysis: with grades, comments and variations."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from engine.play.grading import ERRORS, Step
from gameui import paint
from gameui.panels import grades
from gameui.panels.moves import ROW_HEIGHT, draw_caption, draw_row, step_buttons
from gameui.playing.sheet import Row
from gameui.study.notebook import Notebook
from gameui.study.outline import Note, Paragraph, Token, Variation, outline, paragraphs
from gameui.study.tree import Node
from gameui.theme import Type, mix
from gameui.widgets.button import Button, button_row
from gameui.widgets.layout import cut_bottom, cut_left, cut_right, inset
from gameui.widgets.memo import Memo
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Control, Ui

ROWS_FOR_CAPTION = 7
INDENT = 14
DEEPEST_INDENT = 6
MOVE_PADDING = 4


@dataclass(frozen=True, slots=True)
class _Strip:
    """One line of a paragraph. Each token has its left edge and its width."""

    tokens: list[tuple[Token, int, int]]
    depth: int


class TreePanel:
    def __init__(self) -> None:
        self._rows = Rows("moves")
        self._memo = Memo()
        self._laid_out: object = None
        self._main: list[Node] = []
        self._lines: list[Row | _Strip] = []
        self._line_of: dict[Node, int] = {}
        """For the main line's moves, and the first of each variation on it."""
        self._strips: dict[Note, list[_Strip]] = {}
        self._measure: object = None

    def draw(
        self, ui: Ui, rect: Rect, book: Notebook, steps: Mapping[int, Step], tools: Sequence[Button]
    ) -> None:
        """`steps` are the review's, by ply. `tools` stand beside the buttons that step."""
        state = (book.node, book.record, len(steps), [bool(tool.action) for tool in tools])
        self._memo.draw(ui, rect, state, lambda: self._fill(ui, rect, book, steps, tools))

    def _fill(
        self, ui: Ui, rect: Rect, book: Notebook, steps: Mapping[int, Step], tools: Sequence[Button]
    ) -> None:
        ui.box(rect, ui.palette.panel)
        room = inset(rect, ui.px(10), ui.px(6))
        buttons = cut_bottom(room, ui.px(30), ui.px(4))
        if room.height >= ROWS_FOR_CAPTION * ui.px(ROW_HEIGHT):
            draw_caption(ui, room, book.game.opening_name(book.positions) or "")
        self._lay_out(ui, room.width, book)
        if not self._lines:
            ui.text(
                "Make a move, or paste a game", room.center, Type.BODY, ui.palette.faint, "center"
            )
        current, height = self._find(book.node), ui.px(ROW_HEIGHT)
        for index, place in self._rows.visible(ui, room, len(self._lines), height, current):
            line = self._lines[index]
            if isinstance(line, Row):
                self._draw_row(ui, place, line, book, steps)
            else:
                _draw_strip(ui, place, line, book, index)
        button_row(ui, cut_right(buttons, buttons.width * 2 // 5, ui.px(17)), tools, labelled=False)
        ui.box(
            Rect(buttons.right + ui.px(8), buttons.top, ui.px(1), buttons.height),
            ui.palette.border,
            0,
        )
        button_row(ui, buttons, step_buttons(book), labelled=False)

    def _draw_row(
        self, ui: Ui, rect: Rect, row: Row, book: Notebook, steps: Mapping[int, Step]
    ) -> None:
        marks = {
            entry.ply: partial(grades.mark, ui, step.grade)
            for entry in (*row.cells[0], *row.cells[1])
            if (step := steps.get(entry.ply))
            and step.grade
            and (step.grade in ERRORS or not entry.is_roll)
        }
        current = book.ply if book.on_main_line else None
        draw_row(ui, rect, row, current, lambda ply: book.visit(self._main[ply]), marks)

    def _lay_out(self, ui: Ui, width: int, book: Notebook) -> None:
        """Notes that have not changed keep their strips."""
        measure = (width, ui.theme.scale)
        if (book.tree, book.record, measure) == self._laid_out:
            return
        self._laid_out, self._main = (book.tree, book.record, measure), book.tree.main_line()
        known, self._measure = self._strips if measure == self._measure else {}, measure
        self._lines, self._line_of, self._strips = [], {}, {}
        for part in outline(book.tree):
            if isinstance(part, Row):
                nodes = [self._main[entry.ply] for cell in part.cells for entry in cell]
                self._line_of.update(dict.fromkeys(nodes, len(self._lines)))
                self._lines.append(part)
                continue
            if isinstance(part, Variation):
                self._line_of[part.first] = len(self._lines)
            self._strips[part] = known.get(part) or [
                strip for each in paragraphs(part) for strip in _wrapped(ui, each, width)
            ]
            self._lines += self._strips[part]

    def _find(self, node: Node) -> int:
        """The line of the list that shows a move."""
        listed = next((each for each in reversed(node.path()) if each in self._line_of), None)
        if listed is None:
            return 0
        start = self._line_of[listed]
        for index, line in enumerate(self._lines[start:], start):
            if isinstance(line, Row) or any(token.node is node for token, _, _ in line.tokens):
                return index
        return start


def _style(token: Token) -> Type:
    return Type.LABEL if token.node else Type.SMALL


def _wrapped(ui: Ui, paragraph: Paragraph, width: int) -> Iterator[_Strip]:
    start = ui.px(MOVE_PADDING + INDENT * min(paragraph.depth, DEEPEST_INDENT))
    strip, left, padding = _Strip([], paragraph.depth), start, ui.px(MOVE_PADDING)
    for token in paragraph.tokens:
        gaps = padding * (2 if token.node else 1)
        wanted = ui.width_of(token.text[: paint.LONGEST_TEXT], _style(token)) + gaps
        if strip.tokens and left + wanted > width:
            yield strip
            strip, left = _Strip([], paragraph.depth), start
        strip.tokens.append((token, left, min(wanted, width - left)))
        left += wanted
    yield strip


def _draw_strip(ui: Ui, rect: Rect, strip: _Strip, book: Notebook, index: int) -> None:
    palette, margin = ui.palette, rect.copy()
    ui.box(rect, mix(palette.panel, palette.background, 0.55), 0)
    for _ in range(min(strip.depth, DEEPEST_INDENT)):
        rule = cut_left(margin, ui.px(INDENT))
        ui.box(Rect(rule.centerx, rule.top, ui.px(2), rule.height), palette.border, 0)
    for token, left, width in strip.tokens:
        cell, ink = inset(Rect(rect.left + left, rect.top, width, rect.height), 0, ui.px(2)), None
        if token.node is not None:
            key = f"line {index}: {token.text} {left}"
            if ui.add(Control(key, cell, partial(book.visit, token.node), focusable=False)):
                ui.box(cell, palette.control, 4)
            if token.node is book.node:
                ui.box(cell, palette.accent, 4)
            ink = palette.on_accent if token.node is book.node else palette.text
        at = (cell.left + ui.px(MOVE_PADDING), cell.centery)
        ui.text(token.text, at, _style(token), ink or palette.muted, width=width)
