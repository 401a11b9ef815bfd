"""What each of the Lab's views provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeVar

from pygame import Rect
from pygame.event import Event

from engine.play.players import Player
from gameui import wording
from gameui.keys import Shortcut
from gameui.lab.desk import Desk
from gameui.panels.thinking import card
from gameui.theme import Type
from gameui.widgets.choice import slider
from gameui.widgets.layout import centred, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui

T = TypeVar("T")

GAP = 12
ROW = 34


class View(ABC):
    """It fills the room beside the board, and says under the board how it is read."""

    board_share: ClassVar[float] = 0.26
    """How much of the width the board's column takes."""
    has_board: ClassVar[bool] = True

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    @abstractmethod
    def update(self) -> object:
        """Once the engine is loaded. The view is drawn again when the result changes."""

    @abstractmethod
    def draw(self, ui: Ui, room: Rect) -> None: ...

    @abstractmethod
    def draw_help(self, ui: Ui, room: Rect) -> None: ...

    @property
    def busy(self) -> bool:
        """Whether it is still waiting for the engine."""
        return False

    def take_up(self, players: Sequence[Player]) -> None:  # noqa: B027
        """Use a lesson's settings."""

    def shortcuts(self) -> Sequence[Shortcut]:
        return ()

    def handle(self, event: Event) -> None:  # noqa: B027
        """Take an event that no control used."""

    def rest(self) -> None:  # noqa: B027
        """The view goes out of sight, so its searches must make way."""

    def close(self) -> None:
        self.rest()


def prose(ui: Ui, room: Rect, words: str, style: Type = Type.SMALL, strong: bool = False) -> None:
    """Cut a paragraph off the top of `room`, if there is room for all of it."""
    height = ui.paragraph_height(words, room.width, style)
    fits = height <= room.height
    place = cut_top(room, height, ui.px(7))
    if fits:
        ui.paragraph(words, place, style, ui.palette.text if strong else ui.palette.muted)


def setting_slider(
    ui: Ui, row: Rect, name: str, labels: Mapping[T, str], value: T, choose: Callable[[T], object]
) -> None:
    title = cut_left(row, ui.width_of(name, Type.LABEL), ui.px(8))
    ui.text(name, title.midleft, Type.LABEL, ui.palette.muted)
    ui.text(labels[value], cut_right(row, ui.px(58), ui.px(6)).midleft)
    slider(ui, name, row, list(labels), value, choose)


def depth_slider(
    ui: Ui, row: Rect, deepest: int, depth: int, choose: Callable[[int], object]
) -> None:
    stops = range(1, max(deepest, depth) + 1)
    labels = {each: wording.plural(each, "ply", "plies") for each in stops}
    setting_slider(ui, row, "Depth", labels, depth, choose)


def message(ui: Ui, rect: Rect, words: str) -> None:
    """A card with nothing to show but some words."""
    room = card(ui, rect)
    width = min(ui.width_of(words) + 1, room.width, ui.px(520))
    place = centred(room, width, ui.paragraph_height(words, width))
    ui.paragraph(words, place, colour=ui.palette.muted)
