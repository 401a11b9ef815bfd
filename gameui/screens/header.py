"""The row at the top of a screen: the way back, a title, the keys and the settings."""

from pygame import Rect

from gameui.screens.screen import Host
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.layout import cut_left, cut_right
from gameui.widgets.ui import Ui

HEIGHT = 36


def header(
    ui: Ui, rect: Rect, host: Host, title: str, *extras: Button, back: Button | None = None
) -> None:
    room = rect.copy()
    home = Button("Home", host.go_home, "arrow-left", Look.QUIET, "Esc")
    button(ui, cut_left(room, rect.height, ui.px(8)), back or home)
    tools(ui, room, host, *extras)
    style = Type.HEADING if ui.width_of(title, Type.HEADING) <= room.width else Type.STRONG
    ui.text(title, room.midleft, style, width=room.width)


def tools(ui: Ui, room: Rect, host: Host, *extras: Button) -> None:
    """Cut square buttons off the right of `room`."""
    specs = (
        *extras,
        Button("Keys", host.show_keys, "keyboard", Look.QUIET, "?"),
        Button("Settings", host.show_settings, "settings", Look.QUIET),
    )
    strip = cut_right(room, len(specs) * room.height, ui.px(8))
    for spec in specs:
        button(ui, cut_left(strip, strip.height), spec, labelled=False)
