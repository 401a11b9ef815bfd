"""The list of moves, with buttons to step through them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol

from pygame import Rect

from gameui.playing.sheet import Entry, Row, Sheet
from gameui.playing.viewer import Viewer
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button_row
from gameui.widgets.layout import columns, cut_bottom, cut_left, cut_top, inset
from gameui.widgets.memo import Memo
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Control, Ui

ROW_HEIGHT = 27
NUMBER_WIDTH = 40
PADDING = 7
MARK_WIDTH = 22

Go = Callable[[int], None]
Marks = Mapping[int, Callable[[tuple[int, int], bool], None]]
"""By ply, what draws a mark after a move, given its centre and whether the move is current."""


class Steps(Protocol):
    """A line of play, and the place in it that is on the board."""

    @property
    def ply(self) -> int: ...

    @property
    def last_ply(self) -> int: ...

    def go(self, ply: int) -> None: ...


class MovesPanel:
    def __init__(self) -> None:
        self._rows = Rows("moves")
        self._memo = Memo()

    def draw(self, ui: Ui, rect: Rect, sheet: Sheet, viewer: Viewer, caption: str = "") -> None:
        state = (sheet, viewer, viewer.ply, caption)
        self._memo.draw(ui, rect, state, lambda: self._fill(ui, rect, sheet, viewer, caption))

    def _fill(self, ui: Ui, rect: Rect, sheet: Sheet, viewer: Viewer, caption: str) -> None:
        ui.box(rect, ui.palette.panel)
        room = inset(rect, ui.px(10), ui.px(6))
        steps = cut_bottom(room, ui.px(30), ui.px(4))
        draw_caption(ui, room, caption)
        if not sheet.rows:
            ui.text("No moves yet", room.center, colour=ui.palette.faint, anchor="center")
        height, current = ui.px(ROW_HEIGHT), sheet.row_of(viewer.ply)
        for index, line in self._rows.visible(ui, room, len(sheet.rows), height, current):
            draw_row(ui, line, sheet.rows[index], viewer.ply, viewer.go)
        button_row(ui, steps, step_buttons(viewer), labelled=False)


def draw_caption(ui: Ui, room: Rect, caption: str) -> None:
    """Cut its row off `room`, unless it is empty."""
    if caption:
        top = inset(cut_top(room, ui.px(ROW_HEIGHT)), ui.px(4), 0)
        ui.text(caption, top.midleft, Type.LABEL, ui.palette.muted, width=top.width)


def draw_row(
    ui: Ui, rect: Rect, row: Row, current: int | None, go: Go, marks: Marks | None = None
) -> None:
    if row.news:
        ui.box(inset(rect, 0, ui.px(2)), ui.palette.control, 5)
        ui.text(row.news, rect.center, Type.LABEL, anchor="center", width=rect.width)
        return
    number = inset(cut_left(rect, ui.px(NUMBER_WIDTH)), ui.px(4), 0)
    if row.number is not None:
        ui.text(f"{row.number}.", number.midleft, Type.SMALL, ui.palette.muted)
    for cell, entries in zip(columns(rect, 2, ui.px(4)), row.cells, strict=True):
        _draw_cell(ui, cell, entries, current, go, marks or {})


def _draw_cell(
    ui: Ui, cell: Rect, entries: Sequence[Entry], current: int | None, go: Go, marks: Marks
) -> None:
    padding = ui.px(PADDING)
    extras = {entry: ui.px(MARK_WIDTH) * (entry.ply in marks) for entry in entries}
    roomy = sum(ui.width_of(e.text) + 2 * padding + extras[e] for e in entries) <= cell.width
    style, padding = (Type.BODY, padding) if roomy else (Type.SMALL, padding // 2)
    for entry in entries:
        wanted = ui.width_of(entry.text, style) + 2 * padding + extras[entry]
        fills = entry is entries[-1] and not entry.is_roll
        rect = cut_left(cell, cell.width if fills else min(wanted, cell.width))
        key, tip = f"ply {entry.ply}", entry.text if wanted > rect.width else ""
        control = Control(key, rect, partial(go, entry.ply), tip=tip, focusable=False)
        ink = ui.palette.muted if entry.is_roll else ui.palette.text
        if ui.add(control):
            ui.box(rect, ui.palette.control, 5)
        if entry.ply == current:
            ui.box(rect, ui.palette.accent, 5)
            ink = ui.palette.on_accent
        at = (rect.left + padding, rect.centery)
        words = ui.text(entry.text, at, style, ink, width=rect.width - padding - extras[entry])
        if entry.ply in marks:
            centre = (words.right + extras[entry] * 3 // 5, rect.centery)
            marks[entry.ply](centre, entry.ply == current)


def step_buttons(viewer: Steps) -> list[Button]:
    steps = (
        ("First", "chevron-first", "Home", 0),
        ("Previous", "chevron-left", "←", max(viewer.ply - 1, 0)),
        ("Next", "chevron-right", "→", min(viewer.ply + 1, viewer.last_ply)),
        ("Last", "chevron-last", "End", viewer.last_ply),
    )
    return [
        Button(label, None if ply == viewer.ply else partial(viewer.go, ply), icon, Look.QUIET, key)
        for label, icon, key, ply in steps
    ]
