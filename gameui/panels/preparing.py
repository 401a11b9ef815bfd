"""The progress of what the engine prepares in the background: machine code and tables."""

from pygame import Rect

from engine.play.builder import TableProgress
from engine.play.compiler import Progress
from gameui.theme import Type
from gameui.widgets.layout import cut_top
from gameui.widgets.progress import BAR_HEIGHT, progress_bar
from gameui.widgets.ui import Ui


def compile_progress(ui: Ui, rect: Rect, progress: Progress, title: str) -> None:
    """What the very first start waits for. It needs 60 of height."""
    done = f"{progress.done} of {progress.total} ready"
    note = "It is compiled for this computer, on the first start only."
    _progress(ui, rect, f"Preparing the engine for {title}", done, progress.share, note)


def table_progress(ui: Ui, rect: Rect, progress: TableProgress, title: str) -> None:
    note = "The engine uses them as soon as they are ready. You can play meanwhile."
    _progress(ui, rect, f"Building endgame tables: {title}", progress.title, progress.share, note)


def _progress(ui: Ui, rect: Rect, heading: str, done: str, share: float, note: str) -> None:
    room = rect.copy()
    words = cut_top(room, ui.px(24), ui.px(4))
    ui.text(heading, words.midleft, Type.STRONG)
    ui.text(done, words.midright, Type.SMALL, ui.palette.muted, "midright")
    progress_bar(ui, cut_top(room, ui.px(BAR_HEIGHT), ui.px(4)), share)
    ui.text(note, room.topleft, Type.SMALL, ui.palette.muted, "topleft", room.width)
