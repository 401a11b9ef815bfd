"""Work that goes on in the background, whichever screen is open, and its progress card."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from engine.play.background import Background
from gameui import paint
from gameui.widgets.layout import cut_bottom, inset
from gameui.widgets.progress import Status, cancellable
from gameui.widgets.ui import Action, Control, Ui

CARD_SIZE = (520, 68)
MARGIN = 24


@dataclass(frozen=True, slots=True)
class Errand:
    """`finish` runs in the window's thread. Work with no `status` is not shown or waited for."""

    work: Background
    finish: Action
    status: Callable[[], Status] | None = None


class Errands:
    def __init__(self) -> None:
        self._running: list[Errand] = []

    @property
    def statuses(self) -> list[Status]:
        return [errand.status() for errand in self._running if errand.status]

    def has(self, kind: type[Background]) -> bool:
        return any(isinstance(errand.work, kind) for errand in self._running)

    def add(self, errand: Errand) -> None:
        self._running.append(errand)

    def update(self) -> bool:
        """Finish an errand whose work has ended. Returns whether there was one."""
        for errand in self._running:
            if errand.work.finished:
                self._running.remove(errand)
                errand.finish()
                return True
        return False

    def draw(self, ui: Ui) -> None:
        room = inset(ui.surface.get_rect(), ui.px(MARGIN))
        for index, errand in enumerate(self._running):
            if errand.status is not None:
                card = Rect((0, 0), (ui.px(CARD_SIZE[0]), ui.px(CARD_SIZE[1])))
                card.center = cut_bottom(room, card.height, ui.px(10)).center
                ui.add(Control(f"errand {index}", card, focusable=False))
                paint.shadow(ui.surface, card, ui.palette.shadow, ui.px(7), ui.px(20))
                ui.box(card, ui.palette.panel)
                ui.box(card, ui.palette.accent, outline=2)
                inner = inset(card, ui.px(16), ui.px(14))
                cancellable(ui, inner, errand.status(), "Cancel", errand.work.cancel)

    def close(self) -> None:
        for errand in self._running:
            errand.work.cancel()
            if errand.status is not None:
                errand.work.wait()
