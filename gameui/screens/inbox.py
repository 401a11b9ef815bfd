"""Games and positions that come in: opened, dropped on the window or pasted."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from gameui import wording
from gameui.errands import Errand
from gameui.keys import Shortcut
from gameui.screens.choosers import choose_to_open
from gameui.screens.screen import Host, Screen
from gameui.theme import Type
from gameui.widgets.button import Button
from gameui.widgets.dialog import Dialog
from gameui.widgets.layout import cut_top
from gameui.widgets.progress import Status
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Ui
from saves.importing import Import, Imported, Source

PROBLEM_HEIGHT = 66
PROBLEMS_IN_VIEW = 5
_GAME_TEXT = re.compile(r"\n|[\[{]|\d[.)]\s*[^\s./]")
"""Marks of a game's text: a second line, a tag or a numbered move."""


class Inbox:
    """Brings games into the library in the background, and then shows them."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._waiting: list[Source] = []
        self._busy = False

    def shortcuts(self) -> Sequence[Shortcut]:
        host = self._host
        choose = partial(choose_to_open, host, self.add)
        return (
            Shortcut(pygame.K_l, "Library", host.show_library, command=True),
            Shortcut(pygame.K_o, "Open a file of games", choose, command=True),
            Shortcut(pygame.K_v, "Paste a position or a game", partial(paste, host), command=True),
        )

    def add(self, source: Source) -> None:
        self._waiting.append(source)

    def update(self) -> None:
        if self._waiting and not self._busy:
            work = Import(self._host.library, self._waiting)
            self._waiting, self._busy = [], True
            finish = partial(self._finish, work, self._host.screen)
            self._host.errands.add(Errand(work, finish, partial(_import_status, work)))

    def _finish(self, work: Import, began_on: Screen) -> None:
        host, self._busy = self._host, False
        ids = [game_id for result in work.results for game_id in result.ids]
        host.screen.library_changed()
        # Whoever has gone on to something else meanwhile is left there.
        if host.screen is began_on and len(ids) == 1:
            host.study(host.library.load(ids[0]), ids[0])
        elif host.screen is began_on and ids:
            host.show_library(newest=True)
        title = f"{wording.plural(len(ids), 'game')} added to the library"
        if problems := _problems(work.results):
            host.ask(_problems_dialog(title if ids else "No game was opened", problems))
        else:
            host.notify(f"{title}.")


def paste(host: Host) -> None:
    text = pygame.scrap.get_text().strip()
    if not text:
        raise InputError("the clipboard holds no text")
    name = next((name for name in GAME_NAMES if _is_position(name, text)), None)
    if name is None and _GAME_TEXT.search(text):
        host.bring_in(text)
    else:
        host.screen.take_position(name, " ".join(text.split()))


def _source_name(source: Source) -> str:
    return source.name if isinstance(source, Path) else "the pasted text"


def _import_status(work: Import) -> Status:
    if (progress := work.progress) is None:
        return Status("Reading games")
    return Status(f"Reading {_source_name(progress.source)}", progress.done, progress.total)


def _problems(results: Sequence[Imported]) -> list[tuple[str, str]]:
    """Each is a heading and a cause."""
    problems = []
    for result in results:
        name = _source_name(result.source)
        if result.error:
            problems.append((f"Stopped reading {name}", result.error))
        problems += [
            (f"Game {bad.game:,} of {name} was skipped", bad.reason) for bad in result.skipped
        ]
    return problems


def _problems_dialog(title: str, problems: Sequence[tuple[str, str]]) -> Dialog:
    rows, shown = Rows("problems"), min(len(problems), PROBLEMS_IN_VIEW)

    def draw(ui: Ui, room: Rect) -> None:
        for index, row in rows.visible(ui, room, len(problems), room.height // shown):
            heading, cause = problems[index]
            ui.text(heading, cut_top(row, ui.px(22)).midleft, Type.STRONG, width=row.width)
            ui.paragraph(wording.sentence(cause), row, Type.SMALL, ui.palette.muted)

    def copy() -> None:
        pygame.scrap.put_text("\n".join(map(": ".join, problems)))

    title += f"  ·  {wording.plural(len(problems), 'problem')}"
    buttons = [Button("Copy the list", copy)]
    return Dialog(title, "", buttons, body=draw, body_height=PROBLEM_HEIGHT * shown, width=700)


def _is_position(name: str, text: str) -> bool:
    try:
        load_game(name).position(text)
    except InputError:
        return False
    return True
