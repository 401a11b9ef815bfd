"""The background that every panel is drawn on."""

from pygame import Rect

from gameui.widgets.layout import inset
from gameui.widgets.ui import Ui


def card(ui: Ui, rect: Rect) -> Rect:
    """Draw a panel's background, and return the room inside."""
    ui.box(rect, ui.palette.panel)
    return inset(rect, ui.px(14), ui.px(10))


def placeholder(ui: Ui, rect: Rect, words: str) -> None:
    room = card(ui, rect)
    ui.text(words, room.center, colour=ui.palette.faint, anchor="center", width=room.width)
