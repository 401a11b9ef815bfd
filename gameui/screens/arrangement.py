"""Where the board, the players and the panels go, for a board of any shape."""

from dataclasses import dataclass

from pygame import Rect

from gameui.widgets.layout import cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Ui

BAR_WIDTH = 18
PLATE_HEIGHT = 38
GAP = 10
SIDE_GAP = 22
NARROWEST_SIDE = 410
WIDEST_SIDE = 580
LOWEST_SHELF = 190


@dataclass(frozen=True, slots=True)
class Arrangement:
    """`plates` are the lower and the upper. A wide board leaves a `shelf` for panels under it."""

    board: Rect
    bar: Rect
    plates: tuple[Rect, Rect]
    side: Rect
    shelf: Rect | None


def arrange(ui: Ui, room: Rect, aspect: float, wants_shelf: bool = False) -> Arrangement:
    gap, plate, bar = ui.px(GAP), ui.px(PLATE_HEIGHT), ui.px(BAR_WIDTH)
    plates, beside = 2 * (plate + gap), bar + gap + ui.px(SIDE_GAP)
    widest = room.width - beside - ui.px(NARROWEST_SIDE)
    width = min(round((room.height - plates) * aspect), widest)
    height = round(width / aspect)
    side_width = min(room.width - beside - width, ui.px(WIDEST_SIDE))

    room = inset(room, (room.width - beside - width - side_width) // 2, 0)
    side = cut_right(room, side_width, ui.px(SIDE_GAP))
    spare = room.height - height - plates
    shelved = wants_shelf and spare >= ui.px(LOWEST_SHELF)
    if not shelved:
        cut_top(room, spare // 2)
    stage = cut_top(room, height + plates, gap)
    bar_rect = inset(cut_left(stage, bar, gap), 0, plate + gap)
    upper = cut_top(stage, plate, gap)
    board = cut_top(stage, height, gap)
    return Arrangement(board, bar_rect, (stage, upper), side, room if shelved else None)
