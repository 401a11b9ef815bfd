"""Games that come in or go out: opened, dropped on the window, pasted or saved as a file."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.play.players import HUMAN
from engine.play.record import Record
from gameui import wording
from gameui.keys import Shortcut
from gameui.screens.screen import Host
from gameui.widgets.button import Button, Look
from gameui.widgets.dialog import Dialog
from gameui.widgets.field import TextField
from gameui.widgets.layout import cut_bottom
from gameui.widgets.ui import Ui
from saves.disk import explained
from saves.files import write_games
from saves.formats import suffixes_for
from saves.importing import Import, Imported, Source

FIELD_HEIGHT = 36
MOST_PROBLEMS_SHOWN = 6
_GAME_TEXT = re.compile(r"\n|[\[{]|\d[.)]\s*[^\s./]")
"""Marks of a game's text: a second line, a tag or a numbered move."""


class Inbox:
    """Brings games into the library in the background, and then opens the first of them."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting: list[Source] = []
        self._import: Import | None = None

    def shortcuts(self) -> Sequence[Shortcut]:
        return (
            Shortcut(pygame.K_o, "Open a file of games", self._ask_for_file, command=True),
            Shortcut(pygame.K_v, "Paste a position or a game", self._paste, command=True),
        )

    @property
    def status(self) -> str | None:
        if self._import is None:
            return None
        progress = self._import.progress
        counted = (
            f": {progress.done:,} of {progress.total:,}" if progress and progress.total else ""
        )
        return f"Reading games{counted}"

    def add(self, source: Source) -> None:
        self._waiting.append(source)

    def update(self) -> None:
        """Raises InputError if a game that came in cannot be opened."""
        if self._import is None and self._waiting:
            self._import, self._waiting = Import(self._host.library, self._waiting), []
        if self._import is not None and self._import.finished:
            results, self._import = self._import.results, None
            self._show(results)

    def close(self) -> None:
        if self._import is not None:
            self._import.cancel()
            self._import.wait()

    def _show(self, results: Sequence[Imported]) -> None:
        ids = [game_id for result in results for game_id in result.ids]
        if ids:
            # It opens as a copy, so that playing on from it leaves the imported game whole.
            people = (str(HUMAN), str(HUMAN))
            self._host.play(replace(self._host.library.load(ids[0]), players=people))
        title = f"{wording.plural(len(ids), 'game')} added to the library"
        problems = [str(skipped) for result in results for skipped in result.skipped]
        problems = [result.error for result in results if result.error] + problems
        if len(problems) > MOST_PROBLEMS_SHOWN:
            problems[MOST_PROBLEMS_SHOWN:] = [f"and {len(problems) - MOST_PROBLEMS_SHOWN:,} more"]
        if problems:
            words = "\n".join(map(wording.sentence, problems))
            self._host.ask(Dialog(title if ids else "No game was opened", words, width=640))
        else:
            self._host.notify(f"{title}.")

    def _ask_for_file(self) -> None:
        words = "A PGN, .mat or JSON file. You can also drop one on the window."
        self._host.ask(_path_dialog("Open", words, "", self.add))

    def _paste(self) -> None:
        text = pygame.scrap.get_text().strip()
        if not text:
            raise InputError("the clipboard holds no text")
        name = next((name for name in GAME_NAMES if _is_position(name, text)), None)
        if name is None and _GAME_TEXT.search(text):
            self.add(text)
        else:
            # The form says what is wrong with a position that no game can read.
            self._host.plan_game(name or self._host.last_game, " ".join(text.split()))


def ask_to_save(host: Host, record: Record) -> None:
    def write(path: Path) -> None:
        write_games(path, [record])
        host.notify(f"Saved as {path}")

    suffixes = suffixes_for(record.game)
    words = f"The ending chooses the format: {', '.join(suffixes)}."
    ask_where(host, words, f"{record.game}{suffixes[0]}", write)


def ask_where(host: Host, words: str, name: str, write: Callable[[Path], None]) -> None:
    """Ask for the path of a new file, and before an old one is replaced."""

    def save(path: Path) -> None:
        with explained("write", path):
            exists = path.exists()
        if exists:
            overwrite = Button("Replace", partial(write, path))
            host.ask(Dialog("Replace this file?", f"{path} exists.", [overwrite], "Cancel"))
        else:
            write(path)

    host.ask(_path_dialog("Save", words, str(Path.home() / name), save))


def _path_dialog(verb: str, words: str, start: str, use: Callable[[Path], None]) -> Dialog:
    field = TextField("File", "The file’s path", start)

    def draw(ui: Ui, room: Rect) -> None:
        field.draw(ui, cut_bottom(room, ui.px(FIELD_HEIGHT)))

    def accept() -> None:
        # A path copied from a file manager often comes in quotes.
        text = field.text.strip().strip("\"'")
        if not text:
            raise InputError("no file was named")
        use(Path(os.path.expanduser(text)))  # noqa: PTH111 - Path's own raises for an unknown user.

    buttons = [Button(verb, accept, look=Look.PRIMARY)]
    return Dialog(
        f"{verb} a file", words, buttons, "Cancel", draw, FIELD_HEIGHT + 12, 600, field.key
    )


def _is_position(name: str, text: str) -> bool:
    try:
        load_game(name).position(text)
    except InputError:
        return False
    return True
