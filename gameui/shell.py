"""The event loop, the screen on show, and the dialogs and notices over it."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pygame
from msgspec.structs import replace
from pygame.event import Event

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import Setup
from engine.play.builder import TableBuilder
from engine.play.compiler import Compiler
from engine.play.record import Record
from gameui import keys, wording
from gameui.errands import Errands
from gameui.playing.series import Series
from gameui.screens.game import GameScreen
from gameui.screens.home import HomeScreen
from gameui.screens.inbox import Inbox
from gameui.screens.key_list import keys_dialog
from gameui.screens.library import LibraryScreen
from gameui.screens.new_game import NewGameScreen, NewSeriesScreen
from gameui.screens.screen import Screen
from gameui.screens.settings import settings_dialog
from gameui.screens.watch import WatchScreen
from gameui.settings import Settings
from gameui.sounds import Sound, Speaker
from gameui.widgets.dialog import Dialog, dialog, notice, warning
from gameui.widgets.layout import inset
from gameui.widgets.ui import Action, Ui
from gameui.window import Window
from saves.errors import StorageError
from saves.importing import Source
from saves.library import Library
from saves.settings import save_settings
lazy from gameui.screens.lab import LabScreen
lazy from gameui.screens.study import StudyScreen

FRAME_SECONDS = 1 / 60
DOZE_SECONDS = 1 / 25
"""The time between looks at the event queue, once nothing has changed for `AWAKE_SECONDS`."""
AWAKE_SECONDS = 1.0
NOTICE_SECONDS = 4.0
MARGIN = 20
EXPOSURES = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)


class Shell:
    """The `Host` of every screen. `now` gives the time in seconds."""

    def __init__(
        self,
        window: Window,
        settings: Settings,
        start: Record | Path | None = None,
        now: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.window, self.settings, self.now = window, settings, now
        self.ui = Ui()
        self.library = Library()
        self.compiler = Compiler()
        self.builder = TableBuilder(wait=self.compiler.join)
        self.dialog: Dialog | None = None
        self.running = True
        self._saved_settings = settings
        self._speaker = Speaker()
        self._first_size = window.size
        self._notice, self._notice_until = "", 0.0
        self._drawn: object = None
        self.errands = Errands()
        self._inbox = Inbox(self)
        self._library_screen = LibraryScreen(self)
        self.screen: Screen = HomeScreen(self)
        if isinstance(start, Path):
            self._inbox.add(start)
        elif start is not None:
            self.play(start)
        if self.library.notice:
            self.ask(Dialog("The library was damaged", self.library.notice))
        elif self.compiler.notice:
            self.ask(Dialog("The engine will start slowly", wording.sentence(self.compiler.notice)))

    def run(self) -> None:
        last_drawn = time.perf_counter()
        while self.running:
            started = time.perf_counter()
            if self.frame():
                last_drawn = started
            period = FRAME_SECONDS if started - last_drawn < AWAKE_SECONDS else DOZE_SECONDS
            time.sleep(max(started + period - time.perf_counter(), 0))

    def frame(self) -> bool:
        """Take the waiting events and let time pass. Returns whether that needed a new picture."""
        for event in self.window.events():
            if self.ui.stale and event.type != pygame.MOUSEMOTION:
                self._update()
                self._draw()
            with self._showing_mistakes():
                self._handle(event)
        with self._showing_mistakes():
            self._inbox.update()
            self.ui.stale |= self.errands.update()
        self._update()
        if not (self.ui.stale or self.screen.moving):
            return False
        self._draw()
        return True

    def close(self) -> None:
        self.screen.close()
        self.errands.close()
        if self.window.size != self._first_size:
            self.settings = replace(self.settings, window_size=self.window.size)
        self._save_settings()
        self._speaker.close()
        self.builder.close()
        self.compiler.close()
        self.library.close()

    @property
    def last_game(self) -> str:
        return self.settings.last_game if self.settings.last_game in GAME_NAMES else GAME_NAMES[0]

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        self.ui.stale = True
        self._save_settings()

    def ask(self, dialog: Dialog) -> None:
        self.dialog = dialog
        self.ui.reset()
        self.ui.focused = dialog.focus

    def dismiss(self) -> None:
        self._answer(None)

    def notify(self, message: str) -> None:
        self._notice, self._notice_until = message, self.now() + NOTICE_SECONDS

    def sound(self, sound: Sound) -> None:
        if self.settings.sound:
            self._speaker.play(sound)

    def show_keys(self) -> None:
        self.ask(keys_dialog(self._shortcuts(), self.screen.other_keys()))

    def show_settings(self) -> None:
        self.ask(settings_dialog(self))

    def go_home(self) -> None:
        self.show(HomeScreen(self))

    def plan_game(self, name: str, position: str = "", setup: Setup | None = None) -> None:
        self.show(NewGameScreen(self, load_game(name), position, setup))

    def plan_series(self, name: str) -> None:
        self.show(NewSeriesScreen(self, load_game(name)))

    def play(self, record: Record, game_id: int | None = None) -> None:
        self.show(GameScreen(self, record, game_id))
        self.change(last_game=record.game)

    def watch(self, series: Series) -> None:
        self.show(WatchScreen(self, series))

    def open_lab(self, name: str, history: Sequence[Any] = (), setup: Setup | None = None) -> None:
        self.show(LabScreen(self, name, history, setup))

    def show_library(self, newest: bool = False) -> None:
        self.show(self._library_screen)
        if newest:
            self._library_screen.show_newest()
        else:
            self._library_screen.library_changed()

    def study(self, record: Record, game_id: int | None = None, review: bool = False) -> None:
        from_library = self.screen is self._library_screen
        self.show(StudyScreen(self, record, game_id, review, from_library))

    def show(self, screen: Screen) -> None:
        self.screen.close()
        self.screen, self.dialog = screen, None
        self.ui.reset()

    def bring_in(self, source: Source) -> None:
        self._inbox.add(source)

    @contextmanager
    def _showing_mistakes(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.ask(Dialog("That did not work", wording.sentence(str(error))))

    def _shortcuts(self) -> list[keys.Shortcut]:
        mute = keys.Shortcut(pygame.K_m, "Sound on or off", self._toggle_sound)
        return [
            *self.screen.shortcuts(),
            *self._inbox.shortcuts(),
            *([] if self.screen.takes_letters else [mute]),
        ]

    def _toggle_sound(self) -> None:
        self.change(sound=not self.settings.sound)
        self.notify("The sound is on." if self.settings.sound else "The sound is muted.")

    def _save_settings(self) -> None:
        if self.settings == self._saved_settings:
            return
        try:
            save_settings(self.settings, self._saved_settings)
        except StorageError as error:
            self.notify(f"Settings were not saved: {error}")
        else:
            self._saved_settings = self.settings

    def _handle(self, event: Event) -> None:
        if event.type == pygame.QUIT:
            self.running = False
        elif event.type == pygame.DROPFILE:
            self._inbox.add(Path(event.file))
        elif event.type in EXPOSURES:
            self.ui.stale = True
        elif not self.ui.handle(event):
            self.ui.stale |= event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
            if self.dialog is not None:
                self._handle_in_dialog(self.dialog, event)
            else:
                self._handle_on_screen(event)

    def _handle_in_dialog(self, shown: Dialog, event: Event) -> None:
        escape = keys.Shortcut(pygame.K_ESCAPE, "Close", lambda: self._answer(None))
        enter = keys.Shortcut(pygame.K_RETURN, "Confirm", lambda: self._answer(shown.default))
        keys.press((escape, enter), event)

    def _handle_on_screen(self, event: Event) -> None:
        if event.type == pygame.KEYDOWN and (event.unicode == "?" or event.key == pygame.K_F1):
            self.show_keys()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.ui.focused:
            self.ui.focused = None
        elif not keys.press(self._shortcuts(), event):
            self.screen.handle(event)

    def _answer(self, action: Action | None) -> None:
        self.dialog = None
        self.ui.reset()
        if action is not None:
            action()

    def _update(self) -> None:
        look = (self.screen.update(), self._message, self.screen.warning, self.errands.statuses)
        self.ui.stale |= look != self._drawn
        self._drawn = look

    @property
    def _message(self) -> str | None:
        return self._notice if self.now() < self._notice_until else None

    def _draw(self) -> None:
        surface, ui = self.window.surface, self.ui
        ui.begin(surface, self.window.theme(self.settings.theme))
        surface.fill(ui.palette.background)
        room = inset(surface.get_rect(), ui.px(MARGIN))
        if self.screen.warning:
            warning(ui, room, self.screen.warning)
        self.screen.draw(ui, room)
        self.errands.draw(ui)
        if self.dialog is not None:
            dialog(ui, self.dialog, self._answer)
        if self._message:
            notice(ui, self._message)
        ui.end()
        self.window.flip()
