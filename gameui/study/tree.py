"""A game with its variations, as a tree to walk and change, and back as a record."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from engine.errors import InputError
from engine.games import load_game
from engine.play.record import MAX_NESTING, Ply, Record, replay_line
from gameui.playing.sheet import Turn
from saves.formats.format import TOO_DEEP


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A position, and the `move` that led to it. Its first child carries the line on.

    `ply` has the move's text and notes, but no variations. `turn` is the score sheet's.
    `edition` grows with each change to this node or any after it.
    """

    position: Any
    turn: Turn
    parent: Node | None = None
    move: Any = None
    ply: Ply = field(default_factory=lambda: Ply(""))
    children: list[Node] = field(default_factory=list)
    edition: int = 0

    def changed(self) -> None:
        for node in self.path():
            node.edition += 1

    def path(self) -> list[Node]:
        """From the start to here."""
        nodes = [self]
        while nodes[-1].parent is not None:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def onward(self) -> Iterator[Node]:
        """From here to the end of the line."""
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node


class Tree:
    """The moves of a game that was played are `fixed`: all that is added is a variation.

    Raises InputError for an illegal record.
    """

    def __init__(self, record: Record) -> None:
        self.game = load_game(record.game)
        start = self.game.position(record.start, record.setup)
        self.root = Node(start, Turn(self.game.move_number(start)), ply=Ply("", record.comment))
        self._written: dict[Node, tuple[int, tuple[Ply, ...]]] = {}
        self.fixed = bool(record.plies and (record.players or record.outcome or any(record.names)))
        self._record = record
        self._end = self._grow(self.root, record.plies)
        self._take_up_sequels()

    def main_line(self) -> list[Node]:
        """With the start first."""
        return self._end.path() if self.fixed else list(self.root.onward())

    def sequels(self) -> list[Node]:
        """The lines that go on from the last position of a fixed game."""
        return self._end.children if self.fixed else []

    def record(self) -> Record:
        plies = self._plies(self.main_line()[1:])
        if sequels := self.sequels():
            # A variation can only replace a move, so these each repeat the last one.
            repeat = Ply(plies[-1].move)
            lines = ((repeat, *self._variation(node)) for node in sequels)
            plies[-1] = replace(plies[-1], variations=(*plies[-1].variations, *lines))
        return replace(self._record, plies=tuple(plies), comment=self.root.ply.comment)

    def sprout(self, parent: Node, move: Any, ply: Ply | None = None) -> Node:
        """The node after a legal move or a roll. It is not yet one of `parent`'s children."""
        game, position = self.game, self.game.after(parent.position, move)
        turn = parent.turn.following(game, parent.position, move, position)
        ply = ply or Ply(game.move_text(parent.position, move))
        return Node(position, turn, parent, move, ply)

    def play(self, parent: Node, move: Any) -> Node:
        """The child that a move leads to, which is added if it is new. Raises InputError."""
        node = self.sprout(parent, move)
        if known := next((n for n in parent.children if n.position == node.position), None):
            return known
        if len(self._forks(node)) > MAX_NESTING and self.is_variation(node):
            raise InputError(TOO_DEEP)
        parent.children.append(node)
        node.changed()
        return node

    def is_variation(self, node: Node) -> bool:
        """Whether a line branches off at this node, or would if it were added."""
        if node.parent is None:
            return False
        return node.parent.children[:1] not in ([], [node]) or (
            self.fixed and node.parent is self._end
        )

    def may_remove(self, node: Node) -> bool:
        return bool(self._forks(node)) if self.fixed else node.parent is not None

    def fork_to_promote(self, node: Node) -> Node | None:
        """The start of the innermost variation around `node`, if it can take its line's place."""
        forks = self._forks(node)
        if not forks or forks[-1].parent is None:
            return None
        rival = forks[-1].parent.children[0]
        return forks[-1] if rival is not forks[-1] and self.may_remove(rival) else None

    def _forks(self, node: Node) -> list[Node]:
        return list(filter(self.is_variation, node.path()))

    def _grow(self, parent: Node, plies: Sequence[Ply]) -> Node:
        moves = replay_line(self.game, parent.position, plies).moves
        for ply, move in zip(plies, moves, strict=True):
            node = self.sprout(parent, move, replace(ply, variations=()) if ply.variations else ply)
            parent.children.append(node)
            for variation in ply.variations:
                self._grow(parent, variation)
            parent = node
        return parent

    def _take_up_sequels(self) -> None:
        end = self._end
        if self.fixed and end.parent is not None:
            for twin in end.parent.children[1:]:
                if twin.ply == Ply(end.ply.move) and twin.children:
                    end.parent.children.remove(twin)
                    end.children += twin.children
            for child in end.children:
                child.parent = end

    def _plies(self, nodes: Iterable[Node], alone: Node | None = None) -> list[Ply]:
        """A line with its variations, but for those of `alone`, which is one itself."""
        plies = []
        for node in nodes:
            rivals = node.parent.children[1:] if node.parent and node is not alone else []
            lines = tuple(map(self._variation, rivals))
            plies.append(replace(node.ply, variations=lines) if lines else node.ply)
        return plies

    def _variation(self, first: Node) -> tuple[Ply, ...]:
        """It is written out again only once it has changed."""
        if first not in self._written or self._written[first][0] != first.edition:
            self._written[first] = (first.edition, tuple(self._plies(first.onward(), alone=first)))
        return self._written[first][1]
