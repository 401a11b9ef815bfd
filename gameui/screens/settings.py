"""The settings. They open over any screen, so that a game in progress shows each change at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from pygame import Rect

from gameui.screens.knowledge import knowledge_buttons
from gameui.screens.screen import Host
from gameui.theme import Type
from gameui.widgets.choice import choice
from gameui.widgets.dialog import Dialog
from gameui.widgets.layout import columns, cut_right, cut_top, inset
from gameui.widgets.ui import Ui

WIDTH = 940
HEADING_HEIGHT = 30
ROW_HEIGHT = 58
CONTROL_WIDTH = 160


@dataclass(frozen=True, slots=True)
class Row:
    """`name` is that of a field of `Settings`."""

    name: str
    title: str
    words: str
    labels: Mapping[object, str] = field(default_factory=lambda: {True: "On", False: "Off"})


GROUPS: Mapping[str, Sequence[Row]] = {
    "Look and sound": (
        Row("theme", "Theme", "The colours of the window.", {"dark": "Dark", "light": "Light"}),
        Row("animate", "Motion", "Reduced makes each move at once.",
            {True: "Full", False: "Reduced"}),
        Row("sound", "Sound", "M mutes it on any screen.", {True: "On", False: "Muted"}),
        Row("mirrored", "Backgammon home board", "The side on which you bear off.",
            {True: "Left", False: "Right"}),
    ),
    "Help and the engine": (
        Row("warn_of_blunders", "Warning of a blunder", "Asks before the reply is played."),
        Row("show_thinking", "Engine’s thinking", "Its search, score and best move.",
            {True: "Shown", False: "Hidden"}),
        Row("use_book", "Opening book", "For the top level and Custom."),
        Row("use_tables", "Endgame tables", "For the top level and Custom."),
        Row("use_experience", "Learn from lost games", "For the top level and Custom."),
    ),
}  # fmt: skip


def settings_dialog(host: Host) -> Dialog:
    height = HEADING_HEIGHT + ROW_HEIGHT * max(map(len, GROUPS.values()))
    body, buttons = partial(_draw, host), knowledge_buttons(host)
    return Dialog("Settings", buttons=buttons, body=body, body_height=height, width=WIDTH)


def _draw(host: Host, ui: Ui, room: Rect) -> None:
    for column, title in zip(columns(room, len(GROUPS), ui.px(40)), GROUPS, strict=True):
        heading = cut_top(column, ui.px(HEADING_HEIGHT))
        ui.text(title, heading.topleft, Type.LABEL, ui.palette.muted, "topleft")
        for row in GROUPS[title]:
            _draw_row(host, ui, cut_top(column, ui.px(ROW_HEIGHT)), row)


def _draw_row(host: Host, ui: Ui, rect: Rect, row: Row) -> None:
    ui.box(Rect(rect.topleft, (rect.width, ui.px(1))), ui.palette.border, 0)
    cell = inset(cut_right(rect, ui.px(CONTROL_WIDTH), ui.px(8)), 0, ui.px(12))
    ui.text(row.title, (rect.left, rect.centery - ui.px(9)), width=rect.width)
    lower = (rect.left, rect.centery + ui.px(11))
    ui.text(row.words, lower, Type.SMALL, ui.palette.muted, width=rect.width)
    value = getattr(host.settings, row.name)
    choice(ui, row.title, cell, row.labels, value, lambda new: host.change(**{row.name: new}))
