"""Runs a search with a trace, and grows the tree from its events."""

import math
from dataclasses import replace
from typing import Any

from engine.games.game import AnyGame
from engine.lab.tree import Ending, Node, Role, Tree, Visit
from engine.search import trace as events
from engine.search.board import INFINITY, NO_MOVE, WIN
from engine.search.control import Control
from engine.search.deepening import Searcher, think
from engine.search.expectiminimax import UNBOUNDED
from engine.search.request import Request
from engine.search.techniques import Technique
from engine.search.trace import MOST_NODES, Trace

_ENDINGS = {getattr(events, ending.name): ending for ending in Ending}


def traced(
    game: AnyGame,
    searcher: Searcher[Any, Any],
    request: Request[Any, Any],
    control: Control | None = None,
    most_nodes: int = MOST_NODES,
) -> Tree | None:
    """The tree of the deepest search; None if it was stopped, or there is nothing to search."""
    trace, finished = Trace(most_nodes), [0]
    options = replace(request.options, cubeless=game.has_dice, lines=1, threads=1)
    searcher.forget()
    report = think(
        searcher,
        replace(request, options=options, trace=trace),
        control,
        lambda report: finished.append(report.nodes),
    )
    if report.depth == 0 or report.nodes != finished[-1] or not len(trace.events):
        return None
    grower = _Grower(game, request.position, trace, report.depth)
    root = grower.grow()
    techniques = options.techniques(searcher.default_techniques)
    tree = Tree(
        game,
        request.history,
        report,
        root,
        grower.steps,
        size=sum(1 for _ in root.descendants()),
        prunes=not techniques.isdisjoint({Technique.ALPHA_BETA, Technique.STAR}),
        is_partial=trace.is_full,
        move_of=trace.move_of,
        win=WIN / trace.unit,
        ply_cost=1 / trace.unit,
    )
    _mark_best_line(tree)
    return tree


def _mark_best_line(tree: Tree) -> None:
    node: Node | None = tree.root
    for move in tree.report.best.moves:
        if node is not None:
            tree.best_line.add(node)
            node = next((each for each in node.children[::-1] if tree.move(each) == move), None)
    if node is not None:
        tree.best_line.add(node)


class _Grower:
    """With dice, the search logs only chance nodes: those that choose a play are filled in."""

    def __init__(self, game: AnyGame, position: Any, trace: Trace, depth: int) -> None:
        self.steps: list[Node] = []
        self._trace, self._side = trace, int(game.mover(position))
        self._infinity = UNBOUNDED if trace.chances else INFINITY / trace.unit
        self._open: list[tuple[Node, int]] = []
        self._code: int | None = None
        self._roll = self._dropped = self._entered = 0
        self._rolls: dict[tuple[Node, int], Node] = {}
        self._plays = len(game.legal_moves(position)) if game.has_rolled(position) else 0
        if self._plays:
            self._open.append((self._begin(Node(None, Role.MAX, True, depth=depth)), 0))

    def grow(self) -> Node:
        for kind, *numbers in self._trace.events.tolist():
            match kind:
                case events.ENTER:
                    self._enter(*numbers)
                case events.LEAVE:
                    self._leave(*numbers[:3])
                case events.MOVE:
                    self._code = numbers[0]
                case events.ROLL:
                    self._roll = numbers[0]
                case events.SHORTLIST:
                    self._dropped = numbers[0]
                case events.STAND if numbers[0] > -INFINITY:
                    node = self._open[-1][0]
                    node.standing = self._value(numbers[0], node.maximises)
        root = self.steps[0]
        if self._plays:
            root.untried = self._plays - len(root.children)
            self._choose(root)
        return root

    def _value(self, score: int, maximises: bool) -> float:
        value = score / self._trace.unit
        if abs(value) >= self._infinity:
            value = math.copysign(math.inf, value)
        return value if maximises else -value

    def _begin(self, node: Node) -> Node:
        node.entered = len(self.steps)
        self.steps.append(node)
        if node.parent is not None:
            node.parent.children.append(node)
        return node

    def _end(self, node: Node) -> None:
        if node.children:
            self.steps.append(node)
        node.left = len(self.steps) - 1

    def _enter(self, mover: int, ply: int, depth: int, alpha: int, beta: int) -> None:
        parent, parents_ply = self._open[-1] if self._open else (None, -1)
        maximises = mover == self._side
        low, high = sorted((self._value(alpha, maximises), self._value(beta, maximises)))
        role = Role.CHANCE if self._trace.chances else Role.MAX if maximises else Role.MIN
        if parent is not None and parent.role is Role.CHANCE:
            parent = self._roll_of(parent)
        node = Node(parent, role, maximises, self._code or NO_MOVE, Visit.MOVE, depth, low, high)
        if parent is not None and role is not Role.CHANCE:
            if ply == parents_ply:
                node.visit = Visit.SECOND_LOOK
            elif self._code is None:
                node.visit, node.code = Visit.AGAIN, parent.children[-1].code
            elif self._code == NO_MOVE:
                node.visit = Visit.PASS
        self._code = None
        self._entered += 1
        self._open.append((self._begin(node), ply))

    def _roll_of(self, chance: Node) -> Node:
        """The search may come back to a roll, after one play of each."""
        if (chance, self._roll) not in self._rolls:
            role = Role.MAX if chance.maximises else Role.MIN
            node = Node(chance, role, chance.maximises, self._roll, Visit.ROLL, chance.depth)
            node.chance, node.untried = self._trace.chances[self._roll], self._dropped
            self._rolls[chance, self._roll] = self._begin(node)
        self._dropped = 0
        return self._rolls[chance, self._roll]

    def _leave(self, ending: int, score: int, untried: int) -> None:
        node, _ = self._open.pop()
        self._code, self._dropped = None, 0
        node.value, node.ending = self._value(score, node.maximises), _ENDINGS[ending]
        node.untried = untried
        is_full = self._entered >= self._trace.most_nodes
        node.is_abridged = is_full and node.parent is not None and node.ending is Ending.SEARCHED
        if node.role is Role.CHANCE:
            is_counted = untried and not node.is_abridged
            node.untried = len(self._trace.chances) - len(node.children) if is_counted else 0
            for roll in node.children:
                roll.is_abridged, roll.is_interrupted = node.is_abridged, bool(untried)
                self._choose(roll)
        self._end(node)

    def _choose(self, node: Node) -> None:
        node.value = (max if node.maximises else min)(child.value for child in node.children)
        self._end(node)
