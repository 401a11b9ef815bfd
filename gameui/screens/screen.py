"""What every screen provides, and what it may ask of the window around it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol

from pygame import Rect
from pygame.event import Event

from engine.games.game import Setup
from engine.play.builder import TableBuilder
from engine.play.compiler import Compiler
from engine.play.record import Record
from gameui.errands import Errands
from gameui.keys import Shortcut
from gameui.playing.series import Series
from gameui.settings import Settings
from gameui.sounds import Sound
from gameui.widgets.dialog import Dialog
from gameui.widgets.ui import Ui
from saves.importing import Source
from saves.library import Library


class Host(Protocol):
    settings: Settings
    library: Library
    compiler: Compiler
    builder: TableBuilder
    errands: Errands
    screen: Screen
    now: Callable[[], float]
    dialog: Dialog | None

    @property
    def last_game(self) -> str:
        """The name of the game that was last opened."""

    def change(self, **settings: Any) -> None:
        """Change settings, and remember them."""

    def ask(self, dialog: Dialog) -> None: ...

    def dismiss(self) -> None:
        """Close the dialog."""

    def notify(self, message: str) -> None:
        """Show a line for a few seconds."""

    def sound(self, sound: Sound) -> None:
        """Play it, unless the sound is muted."""

    def show_keys(self) -> None: ...

    def show_settings(self) -> None: ...

    def go_home(self) -> None: ...

    def plan_game(self, name: str, position: str = "", setup: Setup | None = None) -> None: ...

    def plan_series(self, name: str) -> None: ...

    def play(self, record: Record, game_id: int | None = None) -> None:
        """Open a new game, or the one that the library has under `game_id`."""

    def watch(self, series: Series) -> None: ...

    def open_lab(self, name: str, history: Sequence[Any] = (), setup: Setup | None = None) -> None:
        """Open the Lab on the last of these positions, or on the game's start."""

    def show_library(self, newest: bool = False) -> None:
        """`newest` drops the last search, to show the games that have just come in."""

    def study(self, record: Record, game_id: int | None = None, review: bool = False) -> None:
        """Analyse or review a game. Changes are saved to the library's `game_id`, or a new one."""

    def show(self, screen: Screen) -> None:
        """Leave the screen that is open for this one."""

    def bring_in(self, source: Source) -> None:
        """Import a file or pasted text."""


class Screen(ABC):
    """An InputError from a control or a shortcut is shown to the user, and the screen stays."""

    takes_letters: ClassVar[bool] = False
    """Whether typing starts a search, so that no plain letter may be a shortcut."""

    def __init__(self, host: Host) -> None:
        self.host = host

    @abstractmethod
    def draw(self, ui: Ui, room: Rect) -> None: ...

    @abstractmethod
    def shortcuts(self) -> Sequence[Shortcut]: ...

    def update(self) -> object:
        """Let time pass. The screen is drawn again when the result differs from the last one."""
        return None

    @property
    def moving(self) -> bool:
        """Whether the next frame must be drawn in any case."""
        return False

    @property
    def warning(self) -> str | None:
        """A line to show for as long as it holds."""
        return None

    def other_keys(self) -> Sequence[tuple[str, str]]:
        """The keys that `handle` takes, and what they do."""
        return ()

    def handle(self, event: Event) -> None:  # noqa: B027
        """Take an event that no control or shortcut used."""

    def take_position(self, name: str | None, text: str) -> None:
        """Take a pasted position of the game `name`, which is None if no game can read it."""
        self.host.plan_game(name or self.host.last_game, text)

    def library_changed(self) -> None:  # noqa: B027
        """Games have come into the library."""

    def close(self) -> None:  # noqa: B027
        """The screen is left for good."""
