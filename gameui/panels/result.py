"""How a game ended, and why."""

from pygame import Rect

from engine.games.game import AnyGame, Outcome
from engine.play.record import RESULTS
from gameui import wording
from gameui.theme import Type
from gameui.widgets.card import card
from gameui.widgets.layout import cut_left
from gameui.widgets.ui import Ui


def result_panel(ui: Ui, rect: Rect, game: AnyGame, outcome: Outcome) -> None:
    room = card(ui, rect)
    ui.box(rect, ui.palette.accent, outline=2)
    score = wording.result_figures(RESULTS[outcome.winner])
    cell = cut_left(room, ui.width_of(score, Type.HEADING), ui.px(14))
    ui.text(score, cell.midleft, Type.HEADING)
    words = wording.result(game, outcome)
    style = Type.STRONG if ui.width_of(words, Type.STRONG) <= room.width else Type.LABEL
    height = min(ui.paragraph_height(words, room.width, style), rect.height)
    ui.paragraph(words, room.inflate(0, height - room.height), style)
