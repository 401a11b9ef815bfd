"""The dialog for a user's own book and tables, and for the engine's experience."""

import time
from functools import partial

from pygame import Rect

from engine.errors import InputError
from engine.games import GAME_NAMES, load_game
from engine.games.game import AnyGame
from engine.play.aids import check_aids
from engine.play.players import Player
from gameui import wording
from gameui.screens.screen import Host
from gameui.settings import OwnFiles
from gameui.widgets.button import Button, Look
from gameui.widgets.dialog import Dialog
from gameui.widgets.field import TextField
from gameui.widgets.form import ROW_GAP, ROW_HEIGHT, form_row
from gameui.widgets.layout import cut_bottom
from gameui.widgets.ui import Ui


def knowledge_buttons(host: Host) -> list[Button]:
    """For the settings dialog."""
    games = [game for game in map(load_game, GAME_NAMES) if game.has_aids]
    return [
        *(Button(f"{game.title} files", partial(_ask_files, host, game)) for game in games),
        Button("Reset experience", partial(_reset_experience, host)),
    ]


def warn_of_lost_files(host: Host, game: AnyGame) -> None:
    if problem := _problem(game, host.settings.own_files.get(game.name, OwnFiles())):
        host.notify(problem)


def _reset_experience(host: Host) -> None:
    host.change(experience_since=time.time())
    host.notify("The engine has forgotten how its openings fared. Your games are kept.")


def _ask_files(host: Host, game: AnyGame, files: OwnFiles | None = None, problem: str = "") -> None:
    files = files or host.settings.own_files.get(game.name, OwnFiles())
    book = TextField("Book", "A Polyglot file; none for Plyboard’s own book", files.book)
    syzygy = TextField("Syzygy", "A folder of Syzygy tables, if you have one", files.syzygy)
    height = 2 * (ROW_HEIGHT + ROW_GAP)

    def draw(ui: Ui, room: Rect) -> None:
        rows = cut_bottom(room, ui.px(height))
        for field in (book, syzygy):
            field.draw(ui, form_row(ui, rows, field.key))

    def accept() -> None:
        chosen = OwnFiles(book.text.strip(), syzygy.text.strip())
        if problem := _problem(game, chosen):
            _ask_files(host, game, chosen, problem)
        else:
            host.change(own_files={**host.settings.own_files, game.name: chosen})

    words = problem or "The paths of an opening book and of endgame tables for the engine to use."
    buttons = [Button("Use", accept, look=Look.PRIMARY)]
    title = f"{game.title} files"
    host.ask(Dialog(title, words, buttons, "Cancel", draw, height + 16, 600, book.key))


def _problem(game: AnyGame, files: OwnFiles) -> str:
    try:
        check_aids(game, Player(book=files.book, syzygy=files.syzygy))
    except InputError as error:
        return wording.sentence(str(error))
    return ""
