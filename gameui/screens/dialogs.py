"""The dialogs that every screen offers: the list of keys, and the settings."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from gameui.keys import Shortcut
from gameui.screens.knowledge import knowledge_buttons
from gameui.screens.screen import Host
from gameui.theme import Type
from gameui.widgets.choice import choice
from gameui.widgets.dialog import Dialog
from gameui.widgets.layout import columns, cut_left, cut_top, inset
from gameui.widgets.ui import Ui

KEY_ROW_HEIGHT = 27
KEY_COLUMN_WIDTH = 430
SETTING_ROW_HEIGHT = 46
EVERYWHERE = (("Tab", "Go to the next control"), ("?", "Show this list"))
SETTINGS: Mapping[str, tuple[str, Mapping[object, str]]] = {
    "theme": ("Theme", {"dark": "Dark", "light": "Light"}),
    "animate": ("Motion", {True: "Full", False: "Reduced"}),
    "sound": ("Sound", {True: "On", False: "Muted"}),
    "warn_of_blunders": ("Warning of a blunder", {True: "On", False: "Off"}),
    "show_thinking": ("Engine’s thinking", {True: "Shown", False: "Hidden"}),
    "mirrored": ("Backgammon home board", {True: "Left", False: "Right"}),
    "use_book": ("Opening book", {True: "On", False: "Off"}),
    "use_tables": ("Endgame tables", {True: "On", False: "Off"}),
    "use_experience": ("Learn from lost games", {True: "On", False: "Off"}),
}

Keys = Sequence[tuple[str, str]]


def keys_dialog(shortcuts: Sequence[Shortcut], board_keys: Keys) -> Dialog:
    own = [*((shortcut.name, shortcut.does) for shortcut in shortcuts), *EVERYWHERE]
    groups: dict[str, Keys] = {"On this screen": own}
    if board_keys:
        groups["On the board"] = board_keys
    return Dialog(
        "Keys",
        body=partial(_draw_keys, groups),
        body_height=KEY_ROW_HEIGHT * (1 + len(own)),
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


def settings_dialog(host: Host) -> Dialog:
    height = SETTING_ROW_HEIGHT * len(SETTINGS)
    body = partial(_draw_settings, host)
    return Dialog("Settings", buttons=knowledge_buttons(host), body=body, body_height=height)


def _draw_settings(host: Host, ui: Ui, room: Rect) -> None:
    def change(name: str, value: object) -> None:
        host.change(**{name: value})

    for name, (title, labels) in SETTINGS.items():
        words, control = columns(inset(cut_top(room, ui.px(SETTING_ROW_HEIGHT)), 0, ui.px(6)), 2)
        ui.text(title, words.midleft)
        choice(ui, title, control, labels, getattr(host.settings, name), partial(change, name))
