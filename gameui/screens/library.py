"""Every game that was played or imported: a list to search, and the selected game beside it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect
from pygame.event import Event

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.play.record import UNFINISHED, Record, replay
from gameui import wording
from gameui.boards.view import Scene, Step
from gameui.keys import COMMAND_NAME, Shortcut
from gameui.panels import entries
from gameui.screens.choosers import choose_to_open
from gameui.screens.files import ask_to_export, ask_to_save, copy_game
from gameui.screens.header import HEIGHT, header
from gameui.screens.inbox import paste
from gameui.screens.screen import Host, Screen
from gameui.study.catalogue import Catalogue
from gameui.theme import Type
from gameui.widgets.button import Button, Look, button, button_row, natural_width
from gameui.widgets.card import card
from gameui.widgets.choice import choice
from gameui.widgets.dialog import Dialog
from gameui.widgets.field import TextField
from gameui.widgets.layout import centred, cut_bottom, cut_right, cut_top
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Ui
from saves.rows import Entry

GAP = 12
WIDEST = 1400
SIDE_SHARE = 0.3
FILTER_WIDTH = 440
BUTTON_HEIGHT = 40
ROWS_A_PAGE = 10


class LibraryScreen(Screen):
    """It is made once, so that the search, the place in the list and the undo outlast a visit."""

    takes_letters = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.catalogue = Catalogue(host.library)
        self._rows = Rows("games")
        self._search = _search_field()
        self._wants_focus = False
        self._problem: str | None = None
        self._previewed: Entry | None = None
        self._preview: tuple[Record, Scene[Any, Any]] | str = ""

    def show_newest(self) -> None:
        self._search = _search_field()
        self._find(None)

    def library_changed(self) -> None:
        """A game that has just been saved is the one that is wanted."""
        catalogue, self._problem = self.catalogue, None
        try:
            newest = catalogue.entry(0)
            catalogue.refresh(keep=self._previewed.id if self._previewed else None)
            if catalogue.entry(0) != newest:
                catalogue.choose(0)
        except InputError as error:
            self._problem = str(error)

    def update(self) -> object:
        if self._search.text != self.catalogue.text:
            self._find(self.catalogue.game)
        return self.catalogue.text

    def shortcuts(self) -> Sequence[Shortcut]:
        new_game = partial(self.host.plan_game, self.host.last_game)
        return (
            Shortcut(pygame.K_UP, "Previous game", partial(self._step, -1)),
            Shortcut(pygame.K_DOWN, "Next game", partial(self._step, 1)),
            Shortcut(pygame.K_PAGEUP, "Up a page", partial(self._step, -ROWS_A_PAGE)),
            Shortcut(pygame.K_PAGEDOWN, "Down a page", partial(self._step, ROWS_A_PAGE)),
            Shortcut(pygame.K_HOME, "Newest game", partial(self.catalogue.choose, 0)),
            Shortcut(pygame.K_END, "Oldest game", partial(self._step, self.catalogue.count)),
            Shortcut(pygame.K_RETURN, "Resume or open the game", self._enter),
            Shortcut(pygame.K_r, "Review the game", partial(self._open, True), command=True),
            Shortcut(pygame.K_DELETE, "Delete the game", self._delete),
            Shortcut(pygame.K_z, "Undo a deletion", self.catalogue.undo, command=True),
            Shortcut(pygame.K_f, "Search, or just type", self._focus_search, command=True),
            Shortcut(pygame.K_c, "Copy the game", self._copy, command=True),
            Shortcut(pygame.K_s, "Save the game as a file", self._save_as, command=True),
            Shortcut(pygame.K_n, "New game", new_game, command=True),
            Shortcut(pygame.K_ESCAPE, "Go home", self.host.go_home),
        )

    def handle(self, event: Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._search = _search_field(self._search.text + event.text)
            self._focus_search()

    def draw(self, ui: Ui, room: Rect) -> None:
        room, gap = centred(room, ui.px(WIDEST), room.height), ui.px(GAP)
        top = cut_top(room, ui.px(HEIGHT), gap)
        side = cut_right(room, round(room.width * SIDE_SHARE), gap)
        self._draw_search(ui, cut_top(room, ui.px(BUTTON_HEIGHT), gap))
        footer = cut_bottom(room, ui.px(BUTTON_HEIGHT), gap)
        imports = cut_top(side, ui.px(BUTTON_HEIGHT), gap)
        try:
            self._draw_list(ui, room)
            self._draw_selected(ui, side, self.catalogue.selected)
        except InputError as error:
            self._problem, self.catalogue.count, ui.stale = str(error), 0, True
        choose = partial(choose_to_open, self.host, self.host.bring_in)
        button_row(ui, imports, [
            Button("Import", choose, "folder-open", shortcut=f"{COMMAND_NAME}+O"),
            Button("Paste", partial(paste, self.host), "clipboard", shortcut=f"{COMMAND_NAME}+V"),
        ])  # fmt: skip
        self._draw_footer(ui, footer)
        header(ui, top, self.host, "Library")

    def _draw_search(self, ui: Ui, row: Rect) -> None:
        kinds: dict[str | None, str] = {None: "All"}
        kinds.update({name: load_game(name).title for name in GAME_NAMES})
        cell = cut_right(row, min(ui.px(FILTER_WIDTH), row.width * 11 // 20), ui.px(GAP))
        if self._wants_focus:
            ui.focused, self._wants_focus = self._search.key, False
        self._search.draw(ui, row)
        choice(ui, "Kind", cell, kinds, self.catalogue.game, self._find)

    def _draw_list(self, ui: Ui, rect: Rect) -> None:
        catalogue, room = self.catalogue, card(ui, rect)
        if not catalogue.count:
            entries.empty(ui, room, *self._why_empty())
            return
        height = room.height // max(room.height // ui.px(entries.ROW_HEIGHT), 1)
        for index, row in self._rows.visible(ui, room, catalogue.count, height, catalogue.chosen):
            if (entry := catalogue.entry(index)) is not None:
                chosen = index == catalogue.chosen
                click = self._enter if chosen else partial(catalogue.choose, index)
                entries.row(ui, row, entry, chosen, click)

    def _why_empty(self) -> tuple[str, str]:
        if self._problem is not None:
            return "The games cannot be listed", wording.sentence(self._problem)
        if self.catalogue.text or self.catalogue.game:
            return "No game matches", "Try a name, event, opening, date or result."
        return "No games yet", "Each game that you play is kept here. Drop a file to import more."

    def _draw_selected(self, ui: Ui, rect: Rect, entry: Entry | None) -> None:
        room, gap = card(ui, rect).inflate(0, -ui.px(8)), ui.px(8)
        if entry != self._previewed:
            self._previewed, self._preview = entry, self._read(entry) if entry else ""
        if entry is None:
            return
        lower = cut_bottom(room, ui.px(BUTTON_HEIGHT), gap)
        upper = cut_bottom(room, ui.px(BUTTON_HEIGHT), gap)
        first = [
            Button(
                "Open", self._open, "microscope", Look.PLAIN if _resumes(entry) else Look.PRIMARY
            ),
            Button("Review", partial(self._open, True) if entry.plies else None, "chart-spline"),
        ]
        if _resumes(entry):
            resume = Button("Resume", self._enter, "play", Look.PRIMARY)
            button(ui, cut_bottom(room, ui.px(BUTTON_HEIGHT), gap), resume)
        button_row(ui, upper, first)
        button_row(ui, lower, [
            Button("Copy", self._copy, "copy"),
            Button("Export", self._save_as, "download"),
            Button("Delete", self._delete, "trash-2"),
        ])  # fmt: skip
        if isinstance(self._preview, str):
            ui.paragraph(self._preview, room, colour=ui.palette.warning)
        else:
            entries.details(ui, room, *self._preview)

    def _draw_footer(self, ui: Ui, row: Rect) -> None:
        catalogue = self.catalogue
        some = catalogue.count > 0
        specs = [
            Button(
                "Delete all", self._confirm_deleting_all if some else None, "trash-2", Look.QUIET
            ),
            Button("Export all", self._export_all if some else None, "download", Look.QUIET),
        ]
        if catalogue.deleted:
            label = f"Undo deleting {wording.plural(len(catalogue.deleted[-1]), 'game')}"
            specs.append(Button(label, catalogue.undo, "undo-2", shortcut=f"{COMMAND_NAME}+Z"))
        for spec in specs:
            button(ui, cut_right(row, natural_width(ui, spec), ui.px(8)), spec)
        words = wording.plural(catalogue.count, "game")
        words += " found" if catalogue.text or catalogue.game else ""
        ui.text(words, row.move(ui.px(4), 0).midleft, Type.STRONG, ui.palette.muted)

    def _read(self, entry: Entry) -> tuple[Record, Scene[Any, Any]] | str:
        """A game and its last position, or why it cannot be read."""
        try:
            record = self.host.library.load(entry.id)
            line = replay(record)
        except InputError as error:
            return wording.sentence(str(error))
        last = Step(line.positions[-2], line.moves[-1]) if line.moves else None
        return record, Scene(line.positions[-1], last, mirrored=self.host.settings.mirrored)

    def _find(self, game: str | None) -> None:
        self._problem = None
        try:
            self.catalogue.find(self._search.text, game)
        except InputError as error:
            self._problem = str(error)

    def _focus_search(self) -> None:
        self._wants_focus = True

    def _step(self, rows: int) -> None:
        self.catalogue.choose(self.catalogue.chosen + rows)

    def _enter(self) -> None:
        if (entry := self.catalogue.selected) and _resumes(entry):
            self.host.play(self.host.library.load(entry.id), entry.id)
        else:
            self._open()

    def _open(self, review: bool = False) -> None:
        if entry := self.catalogue.selected:
            self.host.study(self.host.library.load(entry.id), entry.id, review)

    def _copy(self) -> None:
        if entry := self.catalogue.selected:
            copy_game(self.host, self.host.library.load(entry.id))

    def _save_as(self) -> None:
        if entry := self.catalogue.selected:
            ask_to_save(self.host, self.host.library.load(entry.id))

    def _delete(self) -> None:
        if entry := self.catalogue.selected:
            self.catalogue.delete([entry])

    def _export_all(self) -> None:
        if found := self.catalogue.everything():
            ask_to_export(self.host, found)

    def _confirm_deleting_all(self) -> None:
        found = self.catalogue.everything()
        if found:
            title = f"Delete {wording.plural(len(found), 'game')}?"
            words = "These are all the games in the list. You can undo it until the window closes."
            delete = Button("Delete", partial(self.catalogue.delete, found))
            self.host.ask(Dialog(title, words, [delete], "Keep them"))


def _search_field(text: str = "") -> TextField:
    return TextField("Search", "Search names, events, openings", text)


def _resumes(entry: Entry) -> bool:
    return entry.result == UNFINISHED and entry.players is not None
