"""A game in the library: as a row of the list, and in full beside it."""

import re
from typing import Any

from pygame import Rect

from engine.games import load_game
from engine.games.game import Side
from engine.play.record import UNFINISHED, Record
from gameui import paint, wording
from gameui.boards import load_view
from gameui.boards.view import Scene
from gameui.panels.players import Plate, plate
from gameui.screens.showcase import showcase_scene
from gameui.theme import Type
from gameui.widgets.layout import cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Action, Control, Ui
from saves.rows import Entry

ROW_HEIGHT = 54
PICTURE_WIDTH = 46
RESULT_WIDTH = 92
DATE_WIDTH = 84
DETAILS_HEIGHT = 130
SHOWN_TAGS = ("Opening", "Event", "Site")
_UNKNOWN = re.compile(r"[?.\-]*$")
"""What PGN writes for a tag, or the end of a date, that is not known."""


def row(ui: Ui, rect: Rect, entry: Entry, chosen: bool, click: Action) -> None:
    game, palette = load_game(entry.game), ui.palette
    hovered = ui.add(Control(f"game {entry.id}", rect, click, focusable=False))
    if chosen or hovered:
        ui.box(inset(rect, 0, ui.px(1)), palette.accent if chosen else palette.control)
    ink, soft = (palette.on_accent,) * 2 if chosen else (palette.text, palette.muted)
    room = inset(rect, ui.px(10), ui.px(6))
    cell = cut_left(room, ui.px(PICTURE_WIDTH), ui.px(12))
    picture = load_view(entry.game).picture(showcase_scene(entry.game), cell.size)
    paint.place(ui.surface, picture, cell.center)
    date = _UNKNOWN.sub("", entry.date[:20]).replace(".", "-")
    cell = cut_right(room, ui.px(DATE_WIDTH))
    ui.text(date, cell.midright, Type.SMALL, soft, "midright", cell.width)
    cell = cut_right(room, ui.px(RESULT_WIDTH), ui.px(8))
    if entry.result != UNFINISHED:
        ui.text(wording.result_figures(entry.result), cell.center, Type.STRONG, ink, "center")
    elif entry.players is not None:
        ui.text("Unfinished", cell.center, Type.LABEL, ink if chosen else palette.good, "center")
    pairing = wording.pairing(game, wording.names(entry.names, entry.players))
    names = pairing if any(entry.names) else _known(entry.event)
    upper = cut_top(room, room.height * 11 // 20)
    ui.text(names or game.title, upper.midleft, Type.STRONG, ink, width=room.width)
    facts = [game.title, wording.plural(entry.plies, "ply", "plies")]
    facts += [entry.event] if any(entry.names) and _known(entry.event) else []
    ui.text("  ·  ".join(facts), room.midleft, Type.SMALL, soft, width=room.width)


def details(ui: Ui, rect: Rect, record: Record, scene: Scene[Any, Any]) -> None:
    """The last position, the players, the result and the occasion."""
    game, view, room = load_game(record.game), load_view(record.game), rect.copy()
    picture = view.picture(scene, (room.width, room.height - ui.px(DETAILS_HEIGHT)))
    paint.place(ui.surface, picture, cut_top(room, picture.height, ui.px(10)).center)
    for side, name in zip(Side, wording.names(record.names, record.players), strict=True):
        seat = Plate(name, game.side_names[side], view.side_colours[side])
        plate(ui, cut_top(room, ui.px(28)), seat)
    if record.outcome is not None:
        words = wording.result(game, record.outcome)
        ui.text(words, cut_top(room, ui.px(30)).midleft, Type.STRONG, width=room.width)
    facts = filter(None, (_known(record.tags.get(tag, "")) for tag in SHOWN_TAGS))
    ui.paragraph("\n".join(facts), room, Type.SMALL, ui.palette.muted)


def empty(ui: Ui, rect: Rect, title: str, advice: str) -> None:
    x, y = rect.center
    ui.icon("library-big", (x, y - ui.px(56)), ui.palette.faint, 44)
    ui.text(title, (x, y), Type.HEADING, anchor="center")
    ui.text(advice, (x, y + ui.px(32)), Type.BODY, ui.palette.muted, "center", rect.width)


def _known(tag: str) -> str:
    return "" if _UNKNOWN.fullmatch(tag) else tag[: paint.LONGEST_TEXT]
