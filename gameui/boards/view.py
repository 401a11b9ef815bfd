"""What every board provides: it draws a scene and reports intents, and knows no rules."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

import pygame
from pygame import Rect, Surface
from pygame.event import Event
from pygame.typing import Point

from engine.games.game import Outcome, Side
from gameui import paint
from gameui.sounds import Sound
from gameui.theme import Colour, Theme

INSTANT = float("inf")
"""The speed of reduced motion."""

DRAG_PIXELS = 4
NOWHERE = (-(2**20), -(2**20))
"""Where the pointer is once it has left the window."""
SHADOW_BLUR = 10
COMMAND_KEYS = pygame.KMOD_CTRL | pygame.KMOD_META | pygame.KMOD_ALT


@dataclass(frozen=True, slots=True)
class Step[P, M]:
    """A move or a roll, and the position in which it was made."""

    before: P
    move: M


@dataclass(frozen=True, slots=True)
class Scene[P, M]:
    """All that a board shows.

    `last` led to `position`. `legal` and `may_roll` are set only while a person may act, and
    `premover` while a person waits for the engine. `best` is a move to mark, or else `missed`,
    which was better than the last. The first side sits at the bottom unless `flipped`;
    `mirrored` swaps left and right where the game allows it.
    `outcomes` has moves, each with its exact score for the mover and that in words.
    """

    position: P
    last: Step[P, M] | None = None
    legal: tuple[M, ...] = ()
    may_roll: bool = False
    premover: Side | None = None
    best: M | None = None
    outcome: Outcome | None = None
    flipped: bool = False
    mirrored: bool = False
    outcomes: tuple[tuple[M, float, str], ...] = ()
    missed: M | None = None

    @property
    def marked(self) -> Step[P, M] | None:
        if self.best is not None:
            return Step(self.position, self.best)
        return (
            Step(self.last.before, self.missed) if self.last and self.missed is not None else None
        )


@dataclass(frozen=True, slots=True)
class Play[M]:
    """The person chose this one of the scene's legal moves."""

    move: M


@dataclass(frozen=True, slots=True)
class Roll:
    """The person threw the dice."""


class Drag[T]:
    """Something under a pressed button. It has `moved` once the pointer did more than tremble."""

    def __init__(self, source: T, at: tuple[int, int]) -> None:
        self.source = source
        self.at = self._origin = at
        self.moved = False

    def follow(self, at: tuple[int, int]) -> None:
        if at != NOWHERE:
            self.at = at
            self.moved |= math.dist(at, self._origin) > DRAG_PIXELS


class BoardView[P, M](ABC):
    """A board on screen. It keeps only what is half done: a selection, a drag, an animation."""

    aspect: ClassVar[float]
    """Width over height."""
    side_colours: ClassVar[tuple[Colour, Colour]]
    keys: ClassVar[tuple[tuple[str, str], ...]]
    """Each key that the board takes, and what it does."""
    corner_share: ClassVar[float] = 0.016

    def __init__(self, scene: Scene[P, M], clock: Callable[[], float] = time.monotonic) -> None:
        self.scene = scene
        self.speed = 1.0
        """How many times faster than usual things move; above 0."""
        self.rect = Rect()
        """Where the board was last drawn."""
        self._clock = clock
        self._started = 0.0
        self._duration = 0.0
        self._stale = True
        self._prepare()
        self._scene_changed(scene)

    @classmethod
    def fit(cls, room: Rect) -> Rect:
        """The largest board in the middle of `room`."""
        width = max(min(room.width, round(room.height * cls.aspect)), 1)
        rect = Rect(0, 0, width, max(min(round(width / cls.aspect), room.height), 1))
        rect.center = room.center
        return rect

    @classmethod
    def picture(cls, scene: Scene[P, M], size: tuple[int, int]) -> Surface:
        """A still board that fits `size`. It is shared: do not draw on it."""
        return _picture(cls, scene, size)

    @classmethod
    def interlude(cls, position: P) -> str:
        """Between two games of a match: how the last one ended. Otherwise empty."""
        return ""

    def show(self, scene: Scene[P, M], animate: bool = False) -> None:
        """Change the scene; cheap when it is the same. `animate` plays out its last move.

        A new position ends any animation and drops a half-made move.
        """
        if scene == self.scene and not animate:
            return
        previous, self.scene = self.scene, scene
        self._stale = True
        if scene.position != previous.position:
            self.finish()
        self._scene_changed(previous)
        if animate and scene.last is not None:
            self._start(self._animate(scene.last))

    def finish(self) -> None:
        """Cut the animation short."""
        self._stale |= self._duration > 0
        self._duration = 0.0

    @property
    def animating(self) -> bool:
        return self._elapsed() is not None

    @property
    def needs_draw(self) -> bool:
        """Whether a new frame would differ from the last one drawn."""
        return self._stale or self.animating

    def draw(self, surface: Surface, room: Rect, theme: Theme) -> None:
        """Draw the board, with its shadow, as large as fits in `room`."""
        self.rect = self.fit(room)
        elapsed = self._elapsed()
        self._stale = elapsed is not None
        blur = theme.px(SHADOW_BLUR)
        paint.shadow(surface, self.rect, theme.palette.shadow, self._corner, blur)
        self._draw(surface, elapsed)

    def handle(self, event: Event) -> Play[M] | Roll | None:
        """Take any event, with its position in surface pixels. Pass on those off the board too."""
        if not self.rect:
            return None
        match event.type:
            case pygame.MOUSEMOTION:
                self._stale |= self._point(event.pos)
            case pygame.WINDOWLEAVE:
                self._stale |= self._point(NOWHERE)
            case pygame.MOUSEBUTTONDOWN:
                self._stale = True
                return self._press(event.pos, event.button)
            case pygame.MOUSEBUTTONUP:
                self._stale = True
                return self._release(event.pos, event.button)
            case pygame.KEYDOWN if not event.mod & COMMAND_KEYS:
                self._stale = True
                return self._key(event.key)
        return None

    def sound(self, step: Step[P, M]) -> Sound:
        return Sound.MOVE

    @abstractmethod
    def label_place(self, place: int) -> Point:
        """The pixel at which to write about one of the places in the game's explanations."""

    @abstractmethod
    def badge_place(self, step: Step[P, M]) -> Point:
        """The pixel at which to show the grade of a move that has been made."""

    def draw_lead(self, surface: Surface, room: Rect, side: Side, theme: Theme) -> None:
        """Beside a player's name, what that side is ahead by, if the board does not show it."""
        return

    def take_premove(self) -> M | None:
        """Once the scene has legal moves: the one that was chosen ahead of time, if any."""
        return None

    def cancel(self) -> bool:
        """Drop a half-made move, as Esc or Undo should first. Returns whether there was one."""
        return False

    @property
    def _corner(self) -> int:
        """The radius of the board's corners."""
        return round(self.rect.width * self.corner_share)

    def _start(self, seconds: float) -> None:
        self._started, self._duration = self._clock(), seconds

    def _elapsed(self) -> float | None:
        """Seconds into the animation at its usual speed; None when the board is at rest."""
        real = self._clock() - self._started
        return real * self.speed if real < self._duration / self.speed else None

    @abstractmethod
    def _prepare(self) -> None:
        """Set up the view's own state."""

    def _scene_changed(self, previous: Scene[P, M]) -> None:
        """Drop whatever input the new scene makes void."""
        return

    @abstractmethod
    def _animate(self, step: Step[P, M]) -> float:
        """Plan how the step plays out. Returns the seconds that it takes."""

    @abstractmethod
    def _draw(self, surface: Surface, elapsed: float | None) -> None: ...

    @abstractmethod
    def _point(self, at: tuple[int, int]) -> bool:
        """The pointer moved. Returns whether the board looks different for it."""

    @abstractmethod
    def _press(self, at: tuple[int, int], button: int) -> Play[M] | Roll | None: ...

    def _release(self, at: tuple[int, int], button: int) -> Play[M] | Roll | None:
        return None

    @abstractmethod
    def _key(self, key: int) -> Play[M] | Roll | None: ...


AnyView = BoardView[Any, Any]


@paint.sprite
def _picture(kind: type[AnyView], scene: Scene[Any, Any], size: tuple[int, int]) -> Surface:
    view = kind(scene)
    view.rect = Rect((0, 0), kind.fit(Rect((0, 0), size)).size)
    image = paint.blank(view.rect.size)
    view._draw(image, None)
    return image
