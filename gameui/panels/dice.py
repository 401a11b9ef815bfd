"""Typing in a throw of real dice, and the statistics of a game's rolls."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from engine.games.game import Side
from engine.play.table import Table
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button, button_row
from gameui.widgets.card import card
from gameui.widgets.dialog import Dialog
from gameui.widgets.layout import columns, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui

FACES = "123456"
DICE = 2
ENTRY_HEIGHT = 92
WORDS_HEIGHT = 70
ROW_HEIGHT = 28


class DiceEntry:
    """Keeps the last two faces that were chosen, so that a slip is mended by typing on."""

    def __init__(self, throw: Callable[[str], object]) -> None:
        self._throw = throw
        self._typed = ""

    def add(self, face: str) -> None:
        self._typed = (self._typed + face)[-DICE:]

    def erase(self) -> None:
        self._typed = self._typed[:-1]

    def confirm(self) -> None:
        if len(self._typed) == DICE:
            typed, self._typed = self._typed, ""
            self._throw(typed)

    def draw(self, ui: Ui, rect: Rect, prompt: str) -> None:
        room = card(ui, rect)
        ui.box(rect, ui.palette.accent, outline=2)
        top = cut_top(room, ui.px(28), ui.px(8))
        shown = "  ".join(self._typed.ljust(DICE, "–"))
        ui.text(shown, cut_right(top, ui.px(96), ui.px(8)).center, Type.HEADING, anchor="center")
        ui.text(prompt, top.midleft, Type.STRONG, width=top.width)
        confirm = self.confirm if len(self._typed) == DICE else None
        use = Button("Use dice", confirm, look=Look.PRIMARY, shortcut="Enter")
        button(ui, cut_right(room, ui.px(96), ui.px(8)), use)
        button_row(ui, room, [Button(face, partial(self.add, face)) for face in FACES])


def dice_dialog(table: Table) -> Dialog:
    rows = roll_statistics(table)
    body = partial(_draw_statistics, _origin(table), rows)
    return Dialog("Dice", body=body, body_height=WORDS_HEIGHT + ROW_HEIGHT * len(rows), width=720)


def roll_statistics(table: Table) -> list[Sequence[str]]:
    """A row of headings, one for each side, and what fair dice give on average."""
    game = table.game
    rolls: dict[Side, list[str]] = {side: [] for side in Side}
    fair_doubles = 0.0
    for index, move in enumerate(table.moves):
        if game.is_roll(move):
            before, after = table.positions[index : index + 2]
            rolls[game.mover(after)].append(game.move_text(before, move))
            ways = [game.move_text(before, way) for way in game.rolls(before)]
            fair_doubles += sum(map(_is_double, ways)) / len(ways)
    both = [*rolls[Side.FIRST], *rolls[Side.SECOND]]
    fair_faces = [f"{DICE * len(both) / len(FACES):.1f}"] * len(FACES)
    return [
        ("", "Rolls", "Doubles", *(f"{face}s" for face in FACES)),
        *(_counts(game.side_names[side], rolls[side]) for side in Side),
        _counts("Both", both),
        ("Expected", "", f"{fair_doubles:.1f}", *fair_faces),
    ]


def _is_double(roll: str) -> bool:
    return len(set(roll)) == 1


def _counts(name: str, rolls: Sequence[str]) -> Sequence[str]:
    faces = Counter("".join(rolls))
    counts = (len(rolls), sum(map(_is_double, rolls)), *(faces[face] for face in FACES))
    return (name, *map(str, counts))


def _origin(table: Table) -> str:
    record = table.record
    if record.typed_dice:
        return "The rolls of this game are typed in."
    if record.players is None:
        return "This game came from a file, with its rolls."
    seed = f"the seed {record.dice_seed}"
    if record.strict and table.outcome is None:
        seed = "a seed, shown here when this strict game is over"
    return (
        f"Every roll follows from {seed}. The engine never sees the seed,"
        " and neither a move nor a take-back changes a roll."
    )


def _draw_statistics(words: str, rows: Sequence[Sequence[str]], ui: Ui, room: Rect) -> None:
    ui.paragraph(words, cut_top(room, ui.px(WORDS_HEIGHT)), colour=ui.palette.muted)
    for index, (name, *texts) in enumerate(rows):
        row = cut_top(room, ui.px(ROW_HEIGHT))
        ink = ui.palette.muted if index in (0, len(rows) - 1) else None
        ui.text(name, cut_left(row, ui.px(80)).midleft, Type.STRONG, ink)
        for cell, text in zip(columns(row, len(texts)), texts, strict=True):
            ui.text(text, cell.midright, Type.BODY, ink, "midright")
