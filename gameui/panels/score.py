"""The running score of a series."""

from collections.abc import Sequence

from pygame import Rect

from gameui import wording
from gameui.panels.evaluation import mark
from gameui.playing.series import Series
from gameui.theme import Colour, Type
from gameui.widgets.card import card
from gameui.widgets.layout import cut_left, cut_right, cut_top
from gameui.widgets.ui import Control, Ui

HEIGHT = 92
ROW_HEIGHT = 25


def score_panel(
    ui: Ui, rect: Rect, series: Series, colours: Sequence[Colour], by_points: bool
) -> None:
    """`by_points` adds the points per game, for a game in which a win may count several."""
    room, score = card(ui, rect), series.score
    for index, player in enumerate(series.players):
        row = cut_top(room, ui.px(ROW_HEIGHT))
        mark(ui, cut_left(row, ui.px(10), ui.px(10)).center, colours[index], square=index > 0)
        points = f"{series.points[index]:g}"
        ui.text(points, cut_right(row, ui.px(56)).midright, Type.HEADING, anchor="midright")
        ui.text(wording.player(player), row.midleft, Type.STRONG, width=row.width)
    words = "Each opening is played twice, with the sides swapped."
    if score.games:
        words = f"The first won {score.wins}, drew {score.draws}, lost {score.losses}"
        words += f"  ·  Elo {score.elo_text}"
        words += f"  ·  {wording.signed(score.points_per_game, 2)}/game" if by_points else ""
        cut_left(room, ui.px(20))
        tip = "Elo is how much stronger the first player seems, with a 95% margin."
        ui.add(Control("score", room, tip=tip, focusable=False))
    ui.text(words, room.midleft, Type.SMALL, ui.palette.muted, width=room.width)
