"""The dialogs of the analysis screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect

from engine.games import GAME_NAMES, load_game
from gameui import wording
from gameui.screens.screen import Host
from gameui.study.notebook import Notebook, new_analysis
from gameui.study.outline import numbered, printable
from gameui.widgets.button import Button, Look, button_row
from gameui.widgets.dialog import Dialog
from gameui.widgets.field import TextField
from gameui.widgets.layout import cut_top
from gameui.widgets.ui import Action, Ui

ROW_HEIGHT = 40
ROW_GAP = 8
MOST_COMMENT = 1000
ROWS_OF_ROLLS = 3


def comment_dialog(book: Notebook) -> Dialog:
    node = book.node
    before = printable(node.ply.comment)
    field = TextField("Words", "Your comment", before, max(MOST_COMMENT, 2 * len(before)))

    def keep() -> None:
        # An untouched comment keeps its line breaks, which the field cannot show.
        if field.text != before:
            book.comment(field.text.strip())

    def draw(ui: Ui, room: Rect) -> None:
        field.draw(ui, cut_top(room, ui.px(ROW_HEIGHT)))

    title = f"Comment on {numbered(node) if node.parent else 'the game'}"
    buttons = [Button("Save", keep, look=Look.PRIMARY)]
    return Dialog(title, "", buttons, "Cancel", draw, ROW_HEIGHT, 760, field.key)


def dice_dialog(host: Host, book: Notebook) -> Dialog:
    game, position = book.game, book.node.position
    rolls = {wording.move(game.move_text(position, roll)): roll for roll in game.rolls(position)}
    buttons = [Button(text, partial(book.play, [rolls[text]])) for text in sorted(rolls)]
    return menu(host, "Choose the dice", buttons, len(buttons) // ROWS_OF_ROLLS)


def new_analysis_dialog(host: Host) -> Dialog:
    def begin(name: str) -> Callable[[], None]:
        game = load_game(name)
        return lambda: host.study(new_analysis(game, game.position()))

    buttons = [Button(load_game(name).title, begin(name)) for name in GAME_NAMES]
    return menu(host, "New analysis", buttons, 2)


def menu(host: Host, title: str, buttons: Sequence[Button], across: int = 1) -> Dialog:
    """Rows of buttons, each of which closes the dialog."""

    def press(action: Action) -> None:
        host.dismiss()
        action()

    specs = [replace(spec, action=spec.action and partial(press, spec.action)) for spec in buttons]
    rows = [specs[start : start + across] for start in range(0, len(specs), across)]

    def draw(ui: Ui, room: Rect) -> None:
        for row in rows:
            button_row(ui, cut_top(room, ui.px(ROW_HEIGHT), ui.px(ROW_GAP)), row)

    return Dialog(title, body=draw, body_height=len(rows) * (ROW_HEIGHT + ROW_GAP) - ROW_GAP)
