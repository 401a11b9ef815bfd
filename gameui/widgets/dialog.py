"""What the window says over any screen: a dialog, a passing notice or a lasting warning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pygame import Rect

from gameui import paint
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button, natural_width
from gameui.widgets.layout import centred, cut_bottom, cut_right, cut_top, inset
from gameui.widgets.ui import Action, Control, Ui

PADDING = 26
TITLE_HEIGHT = 30
BUTTON_HEIGHT = 40
GAP = 16
CORNER = 12


@dataclass(frozen=True, slots=True)
class Dialog:
    """Shows `text`, or else lets `body` draw in `body_height`. Every button closes it first.

    It takes all input meanwhile. Enter presses the primary button, and Esc closes the dialog.
    """

    title: str
    text: str = ""
    buttons: Sequence[Button] = ()
    dismiss: str = "Close"
    body: Callable[[Ui, Rect], None] | None = None
    body_height: int = 0
    width: int = 480
    focus: str | None = None
    """The key of the control that has the focus at first."""

    @property
    def default(self) -> Action | None:
        return next((spec.action for spec in self.buttons if spec.look is Look.PRIMARY), None)


def dialog(ui: Ui, spec: Dialog, close: Callable[[Action | None], None]) -> None:
    """`close` gets the action of the button that was pressed."""
    ui.cover()
    window = ui.surface.get_rect()
    ui.add(Control("outside the dialog", window, partial(close, None), focusable=False))
    width = ui.px(spec.width)
    content = ui.px(spec.body_height) + ui.paragraph_height(spec.text, width - 2 * ui.px(PADDING))
    frame = ui.px(2 * PADDING + TITLE_HEIGHT + BUTTON_HEIGHT + 2 * GAP + 4)
    card = centred(inset(window, ui.px(GAP)), width, content + frame)
    ui.add(Control("dialog", card, focusable=False))
    paint.shadow(ui.surface, card, ui.palette.shadow, ui.px(CORNER), ui.px(20))
    ui.box(card, ui.palette.panel, CORNER)

    room = inset(card, ui.px(PADDING))
    title = cut_top(room, ui.px(TITLE_HEIGHT), ui.px(GAP))
    ui.text(spec.title, title.midleft, Type.HEADING, width=title.width)
    row = cut_bottom(room, ui.px(BUTTON_HEIGHT), ui.px(GAP))
    ui.paragraph(spec.text, room, colour=ui.palette.muted)
    if spec.body is not None:
        spec.body(ui, room)
    for choice in (*spec.buttons, Button(spec.dismiss, None)):
        cell = cut_right(row, max(natural_width(ui, choice), ui.px(96)), ui.px(8))
        button(ui, cell, replace(choice, action=partial(close, choice.action)))


def notice(ui: Ui, message: str) -> None:
    """A few words at the top of the window, which take no input."""
    window, padding = ui.surface.get_rect(), ui.px(GAP)
    width = min(ui.width_of(message) + 1, window.width // 2)
    room = Rect(0, ui.px(GAP), width, min(ui.paragraph_height(message, width), window.height // 4))
    room.centerx = window.centerx
    ui.box(room.inflate(2 * padding, padding), ui.palette.text)
    ui.paragraph(message, room, colour=ui.palette.background)


def warning(ui: Ui, room: Rect, message: str) -> None:
    """Cut a strip off `room` for words that stay, so that they hide no clock or control."""
    padding = ui.px(GAP // 2)
    height = ui.paragraph_height(message, room.width - 4 * padding, Type.STRONG) + padding
    strip = cut_top(room, min(height, room.height // 8), padding)
    ui.box(strip, ui.palette.warning)
    words = inset(strip, 2 * padding, padding // 2)
    ui.paragraph(message, words, Type.STRONG, ui.palette.background)
