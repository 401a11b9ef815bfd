"""The tree that a traced search walked. Values are for MAX, the side to move at its root."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from engine.games.game import AnyGame
from engine.search.report import Line, Report

_LONGEST_WIN = 1_000


class Role(Enum):
    MAX = "MAX"
    MIN = "MIN"
    CHANCE = "chance"


class Ending(Enum):
    """How a node came by its value."""

    SEARCHED = auto()
    KNOWN = auto()
    RECALLED = auto()
    GUESSED = auto()
    EVALUATED = auto()


class Visit(Enum):
    """Why the search came to a node."""

    MOVE = auto()
    ROLL = auto()
    PASS = auto()
    AGAIN = auto()
    """The same move once more, deeper or with a wider window."""
    SECOND_LOOK = auto()
    """The parent's own position, to test a guess."""


@dataclass(slots=True, eq=False)
class Node:
    """`alpha` and `beta` are the window that it was entered with, at step `entered`.

    `maximises` also holds for a chance node before a roll of MAX. `standing` is the evaluation
    that quiescence had to beat, and `untried` counts the moves that were never searched.
    A node `is_abridged` if the trace filled up before it was left, and a roll `is_interrupted`
    if a cut-off came before all its plays were sure to have been tried.
    """

    parent: Node | None
    role: Role
    maximises: bool
    code: int = 0
    visit: Visit = Visit.MOVE
    depth: int = 0
    alpha: float = -math.inf
    beta: float = math.inf
    chance: float | None = None
    value: float = 0.0
    standing: float | None = None
    ending: Ending = Ending.SEARCHED
    untried: int = 0
    is_abridged: bool = False
    is_interrupted: bool = False
    entered: int = 0
    left: int = 0
    children: list[Node] = field(default_factory=list)

    @property
    def path(self) -> list[Node]:
        """From the root down to this node."""
        return [*(self.parent.path if self.parent else ()), self]

    @property
    def is_played(self) -> bool:
        """Whether a real move or roll led to it."""
        return self.parent is not None and self.visit not in (Visit.PASS, Visit.SECOND_LOOK)

    @property
    def is_cut(self) -> bool:
        """Whether it is so good for its mover that the other side will not allow it."""
        return self.value >= self.beta if self.maximises else self.value <= self.alpha

    @property
    def is_quiescent(self) -> bool:
        """Whether it lies past the horizon, where only noisy moves are searched."""
        return self.parent is not None and self.parent.depth == 0

    @property
    def relation(self) -> str:
        """How the true value stands to `value`: empty if they are equal."""
        if self.visit is Visit.ROLL and (self.is_abridged or self.is_interrupted):
            return "≥" if self.maximises else "≤"
        is_exact = self.ending in (Ending.EVALUATED, Ending.KNOWN) and self.standing is None
        if is_exact or self.alpha < self.value < self.beta:
            return ""
        has_moves = self.children or self.untried or self.is_abridged
        if self.ending is Ending.SEARCHED and not has_moves:
            return ""
        return "≥" if self.value >= self.beta else "≤"

    def choices(self, step: int) -> list[Node]:
        """The moves whose values are in by `step`. A move's last search is the one that counts."""
        done = [child for child in self.children if child.left <= step]
        return [
            child
            for child, following in zip(done, [*self.children[1:], None], strict=False)
            if child.is_played and (following is None or following.visit is not Visit.AGAIN)
        ]

    def best_child(self, step: int) -> Node | None:
        sign = 1 if self.maximises else -1
        return max(self.choices(step), key=lambda child: sign * child.value, default=None)

    def best_so_far(self, step: int) -> float | None:
        best = None if self.role is Role.CHANCE else self.best_child(step)
        values = [
            each for each in (self.standing, best.value if best else None) if each is not None
        ]
        return (max if self.maximises else min)(values, default=None)

    def descendants(self) -> Iterator[Node]:
        """This node and all below it."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.children)


@dataclass(slots=True, eq=False)
class Tree:
    """`steps` has each node when it is entered, and again when it is left unless it is a leaf.

    `prunes` says that a good move narrows the window. A tree that `is_partial` outgrew its trace.
    """

    game: AnyGame
    history: tuple[Any, ...]
    report: Report[Any]
    root: Node
    steps: list[Node]
    size: int
    prunes: bool
    is_partial: bool
    move_of: Callable[[Any, int], Any]
    win: float
    """A win at the root, as a value; each ply until it takes `ply_cost` off."""
    ply_cost: float
    best_line: set[Node] = field(default_factory=set)
    _positions: dict[Node, Any] = field(default_factory=dict)
    _names: dict[Node, str] = field(default_factory=dict)

    def position(self, node: Node) -> Any:
        if node.parent is None:
            return self.history[-1]
        if node not in self._positions:
            before, move = self.position(node.parent), self.move(node)
            self._positions[node] = before if move is None else self.game.after(before, move)
        return self._positions[node]

    def move(self, node: Node) -> Any:
        """The move or roll that led to a node; None if it has its parent's position."""
        if node.parent is None or node.visit is Visit.SECOND_LOOK:
            return None
        return self.move_of(self.position(node.parent), node.code)

    def name(self, node: Node) -> str:
        if node.parent is None:
            return "Start"
        if not node.is_played:
            return "Pass" if node.visit is Visit.PASS else "Test"
        if node not in self._names:
            text = self.game.move_text(self.position(node.parent), self.move(node))
            self._names[node] = text or "No move"
        return self._names[node]

    def is_over(self, node: Node) -> bool:
        line = [self.position(each) for each in node.path[1:] if self.move(each) is not None]
        return self.game.outcome((*self.history, *line)) is not None

    def window(self, node: Node, step: int) -> tuple[float, float]:
        """A node's window as its moves have narrowed it by `step`."""
        best = node.best_so_far(step) if self.prunes else None
        if best is None:
            return node.alpha, node.beta
        if node.maximises:
            return max(node.alpha, best), node.beta
        return node.alpha, min(node.beta, best)

    def text(self, value: float) -> str:
        if math.isinf(value):
            return "+∞" if value > 0 else "−∞"
        plies = round((self.win - abs(value)) / self.ply_cost)
        is_win = self.game.has_mate and plies < _LONGEST_WIN
        mate = int(math.copysign(max(plies + 1, 2) // 2, value)) if is_win else None
        return self.game.score_text(Line((), value, mate)).replace("-", "−")

    def value_text(self, node: Node) -> str:
        return f"{node.relation} {self.text(node.value)}".strip()
