"""What each of the Lab's views provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from pygame import Rect
from pygame.event import Event

from engine.play.players import Player
from gameui.keys import Shortcut
from gameui.lab.desk import Desk
from gameui.widgets.ui import Ui


class View(ABC):
    """It fills the room beside the board, and says under the board how it is read."""

    board_share: ClassVar[float] = 0.26
    """How much of the width the board's column takes."""
    has_board: ClassVar[bool] = True
    help_height: ClassVar[int] = 0
    """The board shrinks to leave this much for `draw_help`."""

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
