"""The list of keys, which every screen offers."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from gameui.keys import Shortcut
from gameui.theme import Type
from gameui.widgets.dialog import Dialog
from gameui.widgets.layout import columns, cut_left, cut_top, inset
from gameui.widgets.ui import Ui

KEY_ROW_HEIGHT = 27
KEY_COLUMN_WIDTH = 430
MOST_ROWS = 18
EVERYWHERE = (("Tab", "Go to the next control"), ("?", "Show this list"))

Keys = Sequence[tuple[str, str]]


def keys_dialog(shortcuts: Sequence[Shortcut], board_keys: Keys) -> Dialog:
    own = [*((shortcut.name, shortcut.does) for shortcut in shortcuts), *EVERYWHERE]
    groups: dict[str, Keys] = {"On this screen": own[:MOST_ROWS]}
    if own[MOST_ROWS:]:
        groups["More, and on the board" if board_keys else "More"] = [*own[MOST_ROWS:], *board_keys]
    elif board_keys:
        groups["On the board"] = board_keys
    return Dialog(
        "Keys",
        body=partial(_draw_keys, groups),
        body_height=KEY_ROW_HEIGHT * (1 + max(map(len, groups.values()))),
        width=KEY_COLUMN_WIDTH * len(groups) + 60,
    )


def _draw_keys(groups: Mapping[str, Keys], ui: Ui, room: Rect) -> None:
    height = room.height // (1 + max(map(len, groups.values())))
    line = ui.theme.font().get_linesize()
    for column, title in zip(columns(room, len(groups), ui.px(16)), groups, strict=True):
        ui.text(title, cut_top(column, height).midleft, Type.LABEL, ui.palette.muted)
        widths = [ui.width_of(name, Type.LABEL) + ui.px(16) for name, _ in groups[title]]
        caps = cut_left(column, max(widths), ui.px(12))
        for (name, does), width in zip(groups[title], widths, strict=True):
            cap = inset(Rect(caps.left, column.top, width, height), 0, ui.px(2))
            ui.box(cap, ui.palette.control, 5)
            ui.text(name, cap.center, Type.LABEL, anchor="center")
            row = cut_top(column, ui.paragraph_height(does, column.width) + height - line)
            ui.paragraph(does, row.inflate(0, line - height))
