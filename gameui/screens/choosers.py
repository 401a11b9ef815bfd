"""Asks for a file's name: by the system's dialog, or where there is none by a field to type in."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pygame import Rect

from engine.errors import InputError
from engine.play.background import Background
from gameui.errands import Errand
from gameui.screens.screen import Host
from gameui.widgets.button import Button, Look
from gameui.widgets.dialog import Dialog
from gameui.widgets.field import TextField
from gameui.widgets.layout import cut_bottom
from gameui.widgets.ui import Action, Ui
from saves.disk import explained
from saves.formats import SUFFIXES

FIELD_HEIGHT = 36
FILTERS = {"Games": [f"*{suffix}" for suffix in SUFFIXES], "All files": ["*"]}

MACOS_CANCELLED = "(-128)"
"""On macOS a dialog that is dismissed ends with this error."""
Use = Callable[[Path], object]


class _SystemDialog(Background):
    """`paths` is empty if the dialog was dismissed, and None if it could not be shown."""

    def __init__(self, show: Callable[[Any], Sequence[str | None]]) -> None:
        self._show = show
        self.paths: list[Path] | None = None
        super().__init__(lambda: None)

    def _work(self) -> None:
        try:
            import crossfiledialog

            self.paths = [Path(name) for name in self._show(crossfiledialog) or () if name]
        except Exception as error:  # Each system has its own; Linux without zenity, at import.
            self.paths = [] if MACOS_CANCELLED in str(error) else None


def choose_to_open(host: Host, use: Use) -> None:
    words = "A PGN, .mat or JSON file. You can also drop one on the window."
    typed = partial(host.ask, _path_dialog("Open", words, "", use))
    _choose(host, lambda system: system.open_multiple("Open games", filter=FILTERS), use, typed)


def choose_to_save(host: Host, stem: str, suffixes: Sequence[str], write: Use) -> None:
    """A name with no ending gets the first of `suffixes`. No file is replaced unasked."""

    def save(chosen: Path, confirmed: bool = False) -> None:
        has_ending = chosen.suffix[1:].isalpha()  # Not so "round 1.2" or "X v. O".
        path = chosen if has_ending else Path(f"{chosen}{suffixes[0]}")
        with explained("write", path):
            exists = path.exists()
        if exists and not (confirmed and path == chosen):
            overwrite = Button("Replace", partial(write, path))
            host.ask(Dialog("Replace this file?", f"{path} exists.", [overwrite], "Cancel"))
        else:
            write(path)

    endings = ", ".join(suffixes)
    words, start = f"The ending chooses the format: {endings}.", Path.home() / stem
    typed = partial(host.ask, _path_dialog("Save", words, f"{start}{suffixes[0]}", save))
    title = f"Save as {endings}"
    _choose(host, lambda system: [system.save_file(title)], partial(save, confirmed=True), typed)


def _choose(
    host: Host, show: Callable[[Any], Sequence[str | None]], use: Use, instead: Action
) -> None:
    if host.errands.has(_SystemDialog):
        host.notify("A dialog for choosing a file is open already.")
        return
    dialog = _SystemDialog(show)

    def finish() -> None:
        if dialog.paths is None:
            instead()
        for path in dialog.paths or ():
            use(path)

    host.errands.add(Errand(dialog, finish))


def _path_dialog(verb: str, words: str, start: str, use: Use) -> Dialog:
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
