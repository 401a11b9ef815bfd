"""How far some work has come."""

from dataclasses import dataclass

from pygame import Rect

from gameui.theme import Type
from gameui.widgets.button import Button, button, natural_width
from gameui.widgets.layout import cut_bottom, cut_right
from gameui.widgets.ui import Action, Ui

BAR_HEIGHT = 6


@dataclass(frozen=True, slots=True)
class Status:
    """`total` is 0 while it is not known."""

    words: str
    done: int = 0
    total: int = 0


def progress_bar(ui: Ui, rect: Rect, share: float) -> None:
    ui.box(rect, ui.palette.control_hover)
    ui.box(Rect(rect.topleft, (round(rect.width * share), rect.height)), ui.palette.accent)


def cancellable(ui: Ui, rect: Rect, status: Status, label: str, cancel: Action) -> None:
    """Words, a count and a bar, with the button that stops the work."""
    room, stop = rect.copy(), Button(label, cancel)
    button(ui, cut_right(room, natural_width(ui, stop), ui.px(16)), stop)
    progress_bar(
        ui, cut_bottom(room, ui.px(BAR_HEIGHT), ui.px(4)), status.done / (status.total or 1)
    )
    count = f"{status.done:,} of {status.total:,}" if status.total else ""
    cell = cut_right(room, ui.width_of(count, Type.SMALL), ui.px(10))
    ui.text(count, cell.midleft, Type.SMALL, ui.palette.muted)
    ui.text(status.words, room.midleft, Type.STRONG, width=room.width)
