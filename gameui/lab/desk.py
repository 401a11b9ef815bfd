"""What the Lab's views share: the position on its board, and one thread that searches."""

import random
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.errors import InputError
from engine.games.game import AnyGame, Setup
from engine.lab.dice import rolled
from engine.lab.kernels import LAB_KERNELS
from engine.play.compiler import Compiler, Progress
from engine.play.thinkers import warm_up
from engine.search.deepening import Searcher
from engine.search.request import Options
from gameui import wording
from gameui.boards.view import INSTANT, Play, Roll
from gameui.lab.tree_export import Exporter
from gameui.playing.viewer import Viewer
from gameui.screens.screen import Host
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.layout import cut_right, cut_top
from gameui.widgets.ui import Ui

AnySearcher = Searcher[Any, Any]

TOOLS_HEIGHT = 32


class Desk:
    """One game in the Lab. Its `searcher` is None until it has been compiled and loaded."""

    def __init__(
        self, host: Host, game: AnyGame, thread: ThreadPoolExecutor, exporter: Exporter
    ) -> None:
        self.host, self.game, self.thread, self.exporter = host, game, thread, exporter
        self._compiler: Compiler | None = None
        self._loading: Future[AnySearcher] | None = None
        self._dice = random.Random()
        self.book = game.book()
        self.setup = Setup()
        self._restart()

    @property
    def searcher(self) -> AnySearcher | None:
        name = self.game.name
        if self._compiler is None and self.host.compiler.is_ready(name):
            self._compiler = Compiler(games=[name], kernels=LAB_KERNELS)
        if self._loading is None and self._compiler and self._compiler.is_ready(name):
            self._loading = self.thread.submit(_loaded, self.game)
        if self._loading is None or not self._loading.done() or self._loading.exception():
            return None
        return self._loading.result()

    @property
    def compiling(self) -> Progress | None:
        """The search comes first, and then the little that only the Lab needs."""
        return (self._compiler or self.host.compiler).progress

    @property
    def failure(self) -> str | None:
        error = self._loading and self._loading.done() and self._loading.exception()
        return f"The engine did not start: {error}" if error else None

    @property
    def position(self) -> Any:
        return self.history[-1]

    @property
    def is_over(self) -> bool:
        return self._outcome is not None

    def close(self) -> None:
        if self._compiler is not None:
            self._compiler.close()

    def take_up(self, history: Sequence[Any], setup: Setup) -> None:
        """Start from the last of these positions."""
        self.history, self.setup = tuple(history), setup
        self._moves: tuple[Any, ...] = ()
        self._earlier = len(history) - 1
        self._viewer = Viewer(self.game, self.history[-1:], (), self.host.now)
        self.board = self._viewer.board
        self._show()

    def handle(self, event: Event) -> None:
        match self.board.handle(event):
            case Play(move):
                self._play(move)
            case Roll():
                self._play(self.game.roll(self.position, self._dice))

    def undo(self) -> None:
        if not self.board.cancel() and self._moves:
            self.history, self._moves = self.history[:-1], self._moves[:-1]
            self._show()

    def copy(self) -> None:
        pygame.scrap.put_text(self.game.encode(self.position))
        self.host.notify("The position is on the clipboard.")

    def paste(self) -> None:
        text = pygame.scrap.get_text().strip()
        if not text:
            raise InputError("the clipboard holds no text")
        self.take_up((self.game.position(text, self.setup),), self.setup)

    def draw(self, ui: Ui, column: Rect, most_height: int) -> None:
        """Cut the board and its buttons off the top of `column`."""
        height = min(round(column.width / self.board.aspect), most_height)
        self.board.draw(ui.surface, cut_top(column, height, ui.px(6)), ui.theme)
        row = cut_top(column, ui.px(TOOLS_HEIGHT), ui.px(6))
        for spec in (
            Button("Paste a position", self.paste, "clipboard-paste", Look.QUIET),
            Button("Copy the position", self.copy, "copy", Look.QUIET),
            Button("Starting position", self._restart, "rotate-ccw", Look.QUIET),
            Button("Take back", self.undo if self._moves else None, "undo-2", Look.QUIET),
        ):
            button(ui, cut_right(row, row.height), spec, labelled=False)
        ui.text(self._status, row.midleft, Type.LABEL, ui.palette.muted, width=row.width)

    @property
    def _status(self) -> str:
        if self._outcome is not None:
            return wording.result(self.game, self._outcome)
        side = self.game.side_names[self.game.mover(self.position)]
        return f"{side} to {'roll' if self.game.may_roll(self.position) else 'move'}"

    def _restart(self) -> None:
        start = self.game.position(None, self.setup)
        self.take_up((rolled(self.game, start, self._dice),), self.setup)

    def _play(self, move: Any) -> None:
        self.history += (self.game.after(self.position, move),)
        self._moves += (move,)
        self._show()

    def _show(self) -> None:
        game, settings = self.game, self.host.settings
        self._outcome = game.outcome(self.history)
        self.board.speed = 1.0 if settings.animate else INSTANT
        self._viewer.follow(self.history[self._earlier :], self._moves)
        self._viewer.show(
            legal=() if self.is_over else game.legal_moves(self.position),
            may_roll=not self.is_over and game.may_roll(self.position),
            outcome=self._outcome,
            mirrored=settings.mirrored,
        )


def _loaded(game: AnyGame) -> AnySearcher:
    searcher = game.searcher()
    warm_up(game, searcher, Options())
    return searcher
