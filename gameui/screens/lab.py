"""The Lab: a position, and a choice of ways to watch the engine think about it."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.lab.lesson import Lesson, Tab
from gameui.keys import Shortcut
from gameui.lab.compare_view import CompareView
from gameui.lab.desk import TOOLS_HEIGHT, Desk
from gameui.lab.learn_view import LearnView
from gameui.lab.lesson_panels import lesson_card, lesson_height, lesson_list
from gameui.lab.parts import GAP, message
from gameui.lab.tree_export import Exporter
from gameui.lab.tree_view import TreeView
from gameui.lab.view import View
from gameui.lab.why_view import WhyView
from gameui.panels.preparing import compile_progress
from gameui.screens.header import HEIGHT, header
from gameui.screens.screen import Host, Screen
from gameui.widgets.card import card
from gameui.widgets.choice import choice
from gameui.widgets.layout import centred, cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Ui

VIEWS: dict[Tab, type[View]] = {
    Tab.TREE: TreeView,
    Tab.COMPARE: CompareView,
    Tab.WHY: WhyView,
    Tab.LEARN: LearnView,
}
NARROWEST_COLUMN = 300
SHORTEST_HELP = 104
PROGRESS_STEPS = 100


class LabScreen(Screen):
    """Each game keeps its position and its views for as long as the Lab is open."""

    def __init__(
        self, host: Host, name: str, history: Sequence[Any] = (), setup: Setup | None = None
    ) -> None:
        super().__init__(host)
        self._thread = ThreadPoolExecutor(1, "lab")
        self._exporter = Exporter(host)
        self._desks: dict[str, Desk] = {}
        self._views: dict[tuple[str, Tab], View] = {}
        self.tab = Tab.TREE
        self.lesson: tuple[Lesson, int] | None = None
        self._take_game(name)
        if history:
            self.desk.take_up(history, setup or Setup())

    @property
    def view(self) -> View | None:
        """None among the lessons."""
        key = (self.desk.game.name, self.tab)
        if self.tab in VIEWS and key not in self._views:
            self._views[key] = VIEWS[self.tab](self.desk)
        return self._views.get(key)

    def update(self) -> object:
        self._exporter.update()
        self._is_loaded = self.desk.searcher is not None
        if not self._is_loaded:
            progress = self.desk.compiling
            return progress and round(progress.share * PROGRESS_STEPS), self.desk.failure
        return self.view, self.view and self.view.update(), self._exporter.progress

    @property
    def moving(self) -> bool:
        return self._has_board and self.desk.board.needs_draw

    def shortcuts(self) -> Sequence[Shortcut]:
        desk, view = self.desk, self.view
        return (
            *(view.shortcuts() if view else ()),
            Shortcut(pygame.K_z, "Take back", desk.undo, command=True),
            Shortcut(pygame.K_c, "Copy the position", desk.copy, command=True),
            Shortcut(pygame.K_v, "Paste a position", desk.paste, command=True),
            Shortcut(pygame.K_ESCAPE, "Go home", self._escape),
        )

    def other_keys(self) -> Sequence[tuple[str, str]]:
        return self.desk.board.keys if self._has_board else ()

    def handle(self, event: Event) -> None:
        if self._has_board:
            self.desk.handle(event)
        if self.view is not None:
            self.view.handle(event)

    def close(self) -> None:
        self._exporter.finish()
        for view in self._views.values():
            view.close()
        for desk in self._desks.values():
            desk.close()
        self._thread.shutdown(wait=False)

    def draw(self, ui: Ui, room: Rect) -> None:
        self._draw_header(ui, cut_top(room, ui.px(HEIGHT), ui.px(GAP + 2)))
        view = self.view
        if view is None:
            lesson_list(ui, room, self.open_lesson)
            return
        width = max(round(room.width * view.board_share), ui.px(NARROWEST_COLUMN))
        self._draw_column(ui, cut_left(room, width, ui.px(GAP + 4)), view)
        if self._is_loaded:
            view.draw(ui, room)
        elif progress := self.desk.compiling:
            place = centred(card(ui, room), ui.px(400), ui.px(60))
            compile_progress(ui, place, progress, self.desk.game.title)
        else:
            message(ui, room, self.desk.failure or "Loading the engine…")

    def open_lesson(self, lesson: Lesson, number: int) -> None:
        trial = lesson.trials[number]
        self._choose_game(trial.game)
        self._choose_tab(trial.tab)
        self.lesson = lesson, number
        self.desk.take_up((trial.start(self.desk.game),), Setup())
        if self.view is not None:
            self.view.take_up(trial.players)

    @property
    def _has_board(self) -> bool:
        return self.view is not None and self.view.has_board

    def _escape(self) -> None:
        if not self.desk.board.cancel():
            self.host.go_home()

    def _take_game(self, name: str) -> None:
        if name not in self._desks:
            self._desks[name] = Desk(self.host, load_game(name), self._thread, self._exporter)
        self.desk, self._is_loaded = self._desks[name], False
        self.host.compiler.prefer(name)

    def _leave_view(self) -> None:
        self.lesson = None
        if self.view is not None:
            self.view.rest()

    def _choose_game(self, name: str) -> None:
        self._leave_view()
        self._take_game(name)

    def _choose_tab(self, tab: Tab) -> None:
        self._leave_view()
        self.tab = tab

    def _draw_header(self, ui: Ui, row: Rect) -> None:
        header(ui, row, self.host, "Lab")
        cut_left(row, ui.px(HEIGHT + 62))
        cut_right(row, ui.px(2 * HEIGHT + GAP))
        tabs = {tab: tab.value for tab in Tab}
        choice(ui, "View", cut_left(row, ui.px(430), ui.px(GAP)), tabs, self.tab, self._choose_tab)
        if self.tab is not Tab.LESSONS:
            games = {name: load_game(name).title for name in GAME_NAMES}
            place = cut_right(row, min(row.width, ui.px(400)))
            choice(ui, "Game", place, games, self.desk.game.name, self._choose_game)

    def _draw_column(self, ui: Ui, column: Rect, view: View) -> None:
        """A lesson comes first, and the view's own help follows if there is room."""
        below = ui.px(view.help_height)
        if self.lesson is not None:
            below = lesson_height(ui, self.lesson[0], inset(column, ui.px(14)).width) + ui.px(20)
        if view.has_board:
            self.desk.draw(ui, column, column.height - below - ui.px(TOOLS_HEIGHT + 12))
        if self.lesson is not None:
            is_shared = column.height - below >= ui.px(SHORTEST_HELP)
            place = cut_top(column, below if is_shared else column.height, ui.px(GAP))
            lesson_card(ui, card(ui, place), *self.lesson, self.open_lesson)
        if column.height:
            view.draw_help(ui, card(ui, column))
