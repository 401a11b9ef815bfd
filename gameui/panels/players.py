"""A player's name, state and clock, at that player's edge of the board."""

from dataclasses import dataclass

from pygame import Rect

from gameui import paint, wording
from gameui.theme import Colour, Type
from gameui.widgets.layout import cut_left, cut_right
from gameui.widgets.ui import Ui

LOW_SECONDS = 20
CLOCK_WIDTH = 116


@dataclass(frozen=True, slots=True)
class Plate:
    """`clock` is the time left as text, and `low` warns that little is."""

    name: str
    side_name: str
    colour: Colour
    status: str = ""
    to_move: bool = False
    clock: str | None = None
    low: bool = False


def clock_face(seconds: float, whole_game: float) -> tuple[str, bool]:
    """The `clock` and `low` of a plate."""
    return wording.clock_time(seconds), seconds < min(LOW_SECONDS, whole_game / 4)


def swatch(ui: Ui, centre: tuple[int, int], colour: Colour, radius: float = 10) -> None:
    paint.disc(ui.surface, centre, ui.px(radius), colour)
    paint.disc(ui.surface, centre, ui.px(radius), ui.palette.faint, ui.px(1))


def plate(ui: Ui, rect: Rect, player: Plate) -> Rect:
    """Returns the room that is left after the name."""
    room = rect.copy()
    if player.clock is not None:
        _draw_clock(ui, cut_right(room, ui.px(CLOCK_WIDTH), ui.px(12)), player)
    if player.status:
        cell = cut_right(room, ui.width_of(player.status, Type.STRONG), ui.px(12))
        ui.text(player.status, cell.midleft, Type.STRONG, ui.palette.good)
    swatch(ui, cut_left(room, ui.px(22), ui.px(8)).center, player.colour)
    side = ui.text(player.side_name, room.midleft, Type.STRONG)
    cut_left(room, side.width, ui.px(10))
    name = ui.text(player.name, room.midleft, colour=ui.palette.muted, width=room.width)
    cut_left(room, name.width, ui.px(12))
    return room


def _draw_clock(ui: Ui, rect: Rect, player: Plate) -> None:
    palette = ui.palette
    fill, ink = palette.panel, palette.warning if player.low else palette.muted
    if player.to_move:
        fill, ink = palette.warning if player.low else palette.text, palette.background
    ui.box(rect, fill)
    if player.low:
        ui.icon("hourglass", (rect.left + ui.px(17), rect.centery), ink, 16)
    at = (rect.right - ui.px(12), rect.centery)
    ui.text(player.clock or "", at, Type.HEADING, ink, "midright")
