"""Choosing a level: what it does, and how the user has fared against it."""

from collections.abc import Callable

from pygame import Rect

from engine.games.game import AnyGame
from engine.games.level import Level
from engine.search.report import Line
from engine.search.request import Limits
from gameui import wording
from gameui.playing.standing import Standing
from gameui.screens.showcase import showcase
from gameui.theme import Type
from gameui.widgets.choice import choice
from gameui.widgets.layout import cut_bottom, cut_top
from gameui.widgets.ui import Ui

CHOICE_HEIGHT = 34
LINE_HEIGHT = 22


def level_panel(
    ui: Ui,
    key: str,
    room: Rect,
    game: AnyGame,
    number: int,
    standing: Standing | None,
    choose: Callable[[int], object],
) -> None:
    level, muted = game.levels[number - 1], ui.palette.muted
    labels = {each: str(each) for each in range(1, len(game.levels) + 1)}
    choice(ui, key, cut_top(room, ui.px(CHOICE_HEIGHT), ui.px(8)), labels, number, choose)
    heading = cut_top(room, ui.px(LINE_HEIGHT), ui.px(2))
    ui.text(f"Plyboard at level {number}", heading.midleft, Type.STRONG)
    if level.rating:
        ui.text(f"Rated about {level.rating}", heading.midright, Type.LABEL, muted, "midright")
    if standing is not None:
        row = cut_bottom(room, ui.px(LINE_HEIGHT))
        ui.text(_results(game, *standing.tally(number)), row.midleft, Type.SMALL)
        words = f"Suggested: {standing.suggested}"
        ui.text(words, row.midright, Type.LABEL, ui.palette.good, "midright")
    ui.paragraph(_description(game, level), room, Type.SMALL, muted)


def _description(game: AnyGame, level: Level) -> str:
    effort = wording.effort(Limits(level.depth, level.seconds), clocked=False)
    if not level.error:
        return f"{effort} It makes no error on purpose."
    error = game.score_text(Line((), level.error)).lstrip("+")
    words = f"{effort} It misjudges moves by about {error} {showcase(game.name).unit}"
    if level.oversight:
        words += f", and overlooks the reply to {100 * level.oversight:g}% of them"
    return f"{words}."


def _results(game: AnyGame, won: int, drawn: int, lost: int) -> str:
    if not won + drawn + lost:
        return "You have not played it yet"
    return f"You won {won}, " + f"drew {drawn}, " * game.has_draws + f"lost {lost}"
