"""The first screen: a picture of each game, and the way back into an unfinished one."""

import time
from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from engine.games import GAME_NAMES, load_game
from gameui import paint, wording
from gameui.boards import load_view
from gameui.keys import Shortcut
from gameui.panels.preparing import compile_progress, table_progress
from gameui.screens.header import HEIGHT, tools
from gameui.screens.screen import Host, Screen
from gameui.screens.showcase import showcase, showcase_scene
from gameui.study.notebook import new_analysis
from gameui.theme import Type, mix
from gameui.widgets.layout import centred, columns, cut_bottom, cut_left, cut_top, inset
from gameui.widgets.ui import Action, Control, Ui
from gameui.window import TITLE, logo
from saves.errors import StorageError
from saves.rows import Entry

CONTENT_SIZE = (1200, 584)
GAP = 16
CORNER = 12
BANNER_HEIGHT = 84
PROGRESS_HEIGHT = 60
PROGRESS_STEPS = 100


class HomeScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._unfinished: Entry | None = None
        try:
            self._unfinished = host.library.latest_unfinished()
        except StorageError as error:
            host.notify(str(error))

    def shortcuts(self) -> Sequence[Shortcut]:
        new_game = partial(self.host.plan_game, self.host.last_game)
        shortcuts = [Shortcut(pygame.K_n, "New game", new_game, command=True)]
        if self._unfinished is not None:
            resume = partial(self._resume, self._unfinished)
            shortcuts.append(Shortcut(pygame.K_RETURN, "Continue the last game", resume))
        return shortcuts

    def update(self) -> object:
        progress = self.host.compiler.progress or self.host.builder.progress
        return progress and (progress.game, round(progress.share * PROGRESS_STEPS))

    def draw(self, ui: Ui, room: Rect) -> None:
        top = Rect(room.topleft, (room.width, ui.px(HEIGHT)))
        middle = centred(inset(room, ui.px(GAP), 0), *map(ui.px, CONTENT_SIZE))
        footer = cut_bottom(room, ui.px(PROGRESS_HEIGHT), ui.px(GAP))
        room = middle.clamp(room)
        self._draw_title(ui, cut_top(room, ui.px(76), ui.px(2 * GAP)))
        if self._unfinished is not None:
            self._draw_continue(
                ui, cut_top(room, ui.px(BANNER_HEIGHT), ui.px(GAP)), self._unfinished
            )
        banners = cut_bottom(room, ui.px(BANNER_HEIGHT), ui.px(GAP))
        for rect, name in zip(columns(room, len(GAME_NAMES), ui.px(GAP)), GAME_NAMES, strict=True):
            self._draw_game(ui, rect, name)
        self._draw_banners(ui, banners)
        rect = centred(footer, ui.px(440), footer.height)
        if progress := self.host.compiler.progress:
            compile_progress(ui, rect, progress, load_game(progress.game).title)
        elif building := self.host.builder.progress:
            table_progress(ui, rect, building, load_game(building.game).title)
        tools(ui, top, self.host)

    def _resume(self, entry: Entry) -> None:
        self.host.play(self.host.library.load(entry.id), entry.id)

    def _draw_title(self, ui: Ui, rect: Rect) -> None:
        mark = cut_left(rect, ui.px(68), ui.px(18))
        paint.place(ui.surface, logo(mark.width), mark.center)
        ui.text(TITLE, (rect.left, rect.top + ui.px(22)), Type.DISPLAY)
        words = "Four games, and an engine that shows you how it thinks."
        ui.text(words, (rect.left + ui.px(2), rect.bottom - ui.px(11)), colour=ui.palette.muted)

    def _draw_game(self, ui: Ui, rect: Rect, name: str) -> None:
        game = load_game(name)
        room = _card(ui, rect, game.title, partial(self.host.plan_game, name))
        words = cut_bottom(room, ui.px(56), ui.px(GAP))
        picture = load_view(name).picture(showcase_scene(name), room.size)
        paint.place(ui.surface, picture, room.center)
        ui.text(game.title, cut_top(words, ui.px(32)).midleft, Type.HEADING)
        ui.text(showcase(name).words, words.midleft, Type.SMALL, ui.palette.muted, width=room.width)

    def _draw_continue(self, ui: Ui, rect: Rect, entry: Entry) -> None:
        game = load_game(entry.game)
        names = wording.pairing(game, wording.names(entry.names, entry.players))
        played = time.strftime("%d %b, %H:%M", time.localtime(entry.saved)).lstrip("0")
        words = f"{game.title}  ·  {names}  ·  {played}"
        _banner(ui, rect, "play", "Continue", words, partial(self._resume, entry), primary=True)

    def _draw_banners(self, ui: Ui, room: Rect) -> None:
        host, name = self.host, self.host.last_game
        banners: Sequence[tuple[str, str, str, Action]] = (
            ("swords", "Watch", "Engine v engine.", partial(host.plan_series, name)),
            ("library-big", "Library", "Review your games.", host.show_library),
            ("microscope", "Analysis", "Explore a position.", self._analyse),
            ("flask-conical", "Lab", "See the search think.", partial(host.open_lab, name)),
        )
        for rect, banner in zip(columns(room, len(banners), ui.px(GAP)), banners, strict=True):
            _banner(ui, rect, *banner)

    def _analyse(self) -> None:
        game = load_game(self.host.last_game)
        self.host.study(new_analysis(game, game.position()))


def _card(ui: Ui, rect: Rect, key: str, action: Action) -> Rect:
    hovered = ui.add(Control(key, rect, action))
    palette = ui.palette
    ui.box(rect, mix(palette.panel, palette.control, 0.5) if hovered else palette.panel, CORNER)
    if hovered:
        ui.box(rect, palette.accent_hover, CORNER, outline=2)
    return inset(rect, ui.px(GAP))


def _banner(
    ui: Ui, rect: Rect, icon: str, title: str, words: str, action: Action, primary: bool = False
) -> None:
    room = _card(ui, rect, title, action)
    badge = cut_left(room, room.height, ui.px(GAP))
    fill = ui.palette.accent if primary else ui.palette.control
    paint.disc(ui.surface, badge.center, badge.width / 2, fill)
    ui.icon(icon, badge.center, ui.palette.on_accent if primary else ui.palette.text, 24)
    ui.text(title, cut_top(room, ui.px(30)).midleft, Type.HEADING)
    ui.text(words, room.midleft, Type.SMALL, ui.palette.muted, width=room.width)
