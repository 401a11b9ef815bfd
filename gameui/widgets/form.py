"""The rows that forms are made of."""

from collections.abc import Callable, Mapping

from pygame import Rect

from gameui.theme import Type
from gameui.widgets.choice import slider
from gameui.widgets.layout import cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui

ROW_HEIGHT = 34
ROW_GAP = 8
LABEL_WIDTH = 78
VALUE_WIDTH = 64


def form_row(ui: Ui, room: Rect, label: str, height: int = ROW_HEIGHT) -> Rect:
    """Cut a row off `room`, label it, and return the place for its control."""
    row = cut_top(room, ui.px(height), ui.px(ROW_GAP))
    ui.text(label, cut_left(row, ui.px(LABEL_WIDTH)).midleft, Type.LABEL, ui.palette.muted)
    return row


def labelled_slider[T](
    ui: Ui, key: str, rect: Rect, labels: Mapping[T, str], value: T, choose: Callable[[T], object]
) -> None:
    ui.text(labels[value], cut_right(rect, ui.px(VALUE_WIDTH)).midright, anchor="midright")
    slider(ui, key, rect, list(labels), value, choose)
