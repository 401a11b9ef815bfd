"""A game that is being analysed: the place in its tree, and the changes, each saved at once."""

import random
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from engine.games.game import AnyGame, Outcome, Setup, Side
from engine.play.record import Record, new_record
from gameui.study.tree import Node, Tree
from saves.autosave import Autosave

UNDO_STEPS = 100


def new_analysis(game: AnyGame, position: Any, setup: Setup | None = None) -> Record:
    return new_record(game, position, setup, tags={"Event": "Analysis"})


class Notebook:
    """`line` runs from the start through `node`, which is on the board, to the end of its line.

    `record` is a new object after each change. Raises InputError for an illegal one.
    """

    def __init__(self, record: Record, autosave: Autosave) -> None:
        self.tree = Tree(record)
        self.game = self.tree.game
        self.record = self.tree.record()
        self._autosave = autosave
        self._timed = any(ply.clock is not None for ply in record.plies)
        self._undo: deque[tuple[Record, list[int]]] = deque(maxlen=UNDO_STEPS)
        self.visit(self.tree.root)

    @property
    def last_ply(self) -> int:
        return len(self.line) - 1

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    def visit(self, node: Node) -> None:
        path, main = node.path(), self.tree.main_line()
        self.node, self.ply = node, len(path) - 1
        self.on_main_line = main[self.ply : self.ply + 1] == [node]
        before_the_end = self.on_main_line and node is not main[-1]
        self.line = main if before_the_end else [*path[:-1], *node.onward()]
        self.positions = tuple(each.position for each in path)
        self.moves = tuple(each.move for each in path[1:])
        self.outcome: Outcome | None = self.game.outcome(self.positions)
        self.ending = self.outcome or (self.record.outcome if node is main[-1] else None)
        """The `outcome`, or else the game's result at its last position."""
        self.legal_moves = () if self.outcome else self.game.legal_moves(node.position)
        self.may_roll = self.outcome is None and self.game.may_roll(node.position)

    def clock(self, side: Side) -> float | None:
        """The seconds that a side had left at the board's position, if the game tells."""
        if not self._timed:
            return None
        for node in reversed(self.line[: self.ply + 1]):
            if node.turn.side is side and node.ply.clock is not None:
                return node.ply.clock
        control = self.record.time_control
        return control.seconds if control else None

    def go(self, ply: int) -> None:
        self.visit(self.line[max(min(ply, self.last_ply), 0)])

    def address(self) -> list[int]:
        """The way to the board's position, which `reach` follows in another copy of the game."""
        return [node.parent.children.index(node) for node in self.node.path() if node.parent]

    def reach(self, address: list[int]) -> None:
        node = self.tree.root
        for index in address:
            node = node.children[index]
        self.visit(node)

    def switch(self, step: int) -> None:
        """Go to another of the moves that were tried in place of this one, or of its line."""
        for node in reversed(self.node.path()):
            if node.parent is not None and len(rivals := node.parent.children) > 1:
                self.visit(rivals[(rivals.index(node) + step) % len(rivals)])
                return

    def play(self, moves: Iterable[Any], start: Node | None = None) -> None:
        """Follow moves from `start` or the board's position, adding those that are new."""
        with self._changing():
            node = start or self.node
            for move in moves:
                node = self.tree.play(node, move)
            self.node = node

    def roll(self) -> None:
        """The roll that is known to have come next, or else a random one."""
        known = (child.move for child in self.node.children if self.game.is_roll(child.move))
        self.play([next(known, None) or self.game.roll(self.node.position, random.Random())])

    def comment(self, words: str) -> None:
        with self._changing():
            self.node.ply = replace(self.node.ply, comment=words)

    def remove(self) -> None:
        """Delete this move and all after it."""
        node = self.node
        if node.parent is not None and self.tree.may_remove(node):
            with self._changing():
                node.parent.children.remove(node)
                self.node = node.parent

    def promote(self) -> None:
        fork = self.tree.fork_to_promote(self.node)
        if fork is not None and fork.parent is not None:
            with self._changing():
                fork.parent.children.sort(key=lambda rival: rival is not fork)

    def rewrite(self, record: Record) -> None:
        """Take up the same game with more notes."""
        with self._changing():
            self._load(record, self.address())

    def undo(self) -> None:
        if self._undo:
            self._load(*self._undo.pop())
            self._keep(self.tree.record())

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """The change must be at `node`, as that is afterwards, or on the way to it."""
        before = (self.record, self.address())
        try:
            yield
        finally:
            self.node.changed()
            if (record := self.tree.record()) != self.record:
                self._undo.append(before)
                self._keep(record)
            self.visit(self.node)

    def _keep(self, record: Record) -> None:
        self.record = record
        self._autosave.save(record)

    def _load(self, record: Record, address: list[int]) -> None:
        self.tree = Tree(record)
        self.reach(address)
