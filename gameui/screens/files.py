"""Games and positions that go out: copied, saved or exported."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from engine.games.game import AnyGame
from engine.play.record import Record
from gameui import wording
from gameui.errands import Errand
from gameui.screens.choosers import choose_to_save
from gameui.screens.screen import Host
from gameui.widgets.dialog import Dialog
from gameui.widgets.progress import Status
from saves.exporting import Export
from saves.files import game_text, write_games
from saves.formats import suffixes_for
from saves.rows import Entry


def copy_position(host: Host, game: AnyGame, position: Any) -> None:
    pygame.scrap.put_text(game.encode(position))
    host.notify("The position is on the clipboard.")


def copy_game(host: Host, record: Record) -> None:
    pygame.scrap.put_text(game_text(record))
    host.notify("The game is on the clipboard.")


def ask_to_save(host: Host, record: Record) -> None:
    def write(path: Path) -> None:
        write_games(path, [record])
        host.notify(f"Saved as {path}")

    choose_to_save(host, f"{record.game}-{date.today()}", suffixes_for(record.game), write)


def ask_to_export(host: Host, entries: Sequence[Entry]) -> None:
    def finish(work: Export, path: Path) -> None:
        if work.error is not None:
            host.ask(Dialog("Nothing was written", wording.sentence(work.error)))
        else:
            host.notify(f"Saved {wording.plural(work.total, 'game')} as {path}")

    def write(path: Path) -> None:
        work, words = Export(host.library, entries, path), f"Writing {path.name}"
        done = partial(finish, work, path)
        host.errands.add(Errand(work, done, lambda: Status(words, work.done, work.total)))

    usual, *others = map(suffixes_for, {entry.game for entry in entries})
    suffixes = [suffix for suffix in usual if all(suffix in each for each in others)]
    choose_to_save(host, "games", suffixes, write)
