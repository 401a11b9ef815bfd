"""What every game provides for setting up a position by hand."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pygame import Rect, Surface

from engine.games.game import AnyGame, Side
from gameui.boards.view import AnyView


@dataclass(frozen=True, slots=True)
class Field[P]:
    """A part of a position that is not on the board. `change` gives it with another value."""

    title: str
    labels: Mapping[Any, str]
    value: Any
    change: Callable[[Any], P]


class Editor[P, S, T](ABC):
    """Puts things `T` on the spots `S` of a draft `P`.

    A draft may break the rules, but the game's view can draw it and the game can encode it.
    """

    things: ClassVar[Mapping[Any, str]]
    """What can be put on the board, with its name."""
    stacks: ClassVar[bool] = False
    """Whether a spot holds many things."""

    def draft(self, position: P) -> P:
        return position

    @abstractmethod
    def cleared(self, draft: P) -> P: ...

    @abstractmethod
    def areas(self, view: AnyView) -> Mapping[S, Rect]:
        """Where each spot was last drawn."""

    @abstractmethod
    def draw_thing(self, surface: Surface, thing: T, rect: Rect) -> None: ...

    @abstractmethod
    def top(self, draft: P, spot: S) -> T | None:
        """What `taken` would remove."""

    @abstractmethod
    def put(self, draft: P, spot: S, thing: T) -> P:
        """Raises InputError if there is no more of the thing."""

    @abstractmethod
    def taken(self, draft: P, spot: S) -> P: ...

    def fields(self, draft: P) -> Sequence[Field[P]]:
        return ()


AnyEditor = Editor[Any, Any, Any]


def mover_field[P](game: AnyGame, mover: Side, change: Callable[[Side], P]) -> Field[P]:
    return Field("To move", dict(zip(Side, game.side_names, strict=True)), mover, change)
