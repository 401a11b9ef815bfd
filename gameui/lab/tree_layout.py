"""Where the unfolded part of a tree stands: a column for each level, and rows that may be split."""

from bisect import bisect_left, bisect_right
from collections.abc import Container
from dataclasses import dataclass, field

from engine.lab.narration import skipped_text
from engine.lab.tree import Node


@dataclass(slots=True)
class Column:
    """From the top down. A row with no node stands for the moves that its parent skipped."""

    rows: list[float] = field(default_factory=list)
    nodes: list[Node | None] = field(default_factory=list)
    parents: list[Node | None] = field(default_factory=list)

    @property
    def free(self) -> float:
        return self.rows[-1] + 1 if self.rows else 0.0

    def between(self, top: float, bottom: float) -> range:
        return range(bisect_left(self.rows, top), bisect_right(self.rows, bottom))


class Layout:
    """The best line runs straight, and any other parent is level with its children's middle.

    `places` has each node's level and row, and `spans` the rows of a node's first and last child.
    """

    _FAMILY_GAP = 0.25

    def __init__(self, root: Node, unfolded: Container[Node], best_line: Container[Node]) -> None:
        self.columns: list[Column] = [Column()]
        self.places: dict[Node, tuple[int, float]] = {}
        self.spans: dict[Node, tuple[float, float]] = {}
        self._unfolded, self._best_line = unfolded, best_line
        self._place(root, 0, 0.0)
        self.height = max(column.free for column in self.columns)

    def _place(self, node: Node, level: int, highest: float) -> float:
        column = self.columns[level]
        row = max(highest, column.free)
        if node.children and node in self._unfolded:
            row = max(row, self._place_children(node, level + 1, row))
        column.rows.append(row)
        column.nodes.append(node)
        column.parents.append(node.parent)
        self.places[node] = level, row
        return row

    def _place_children(self, node: Node, level: int, middle: float) -> float:
        if level == len(self.columns):
            self.columns.append(Column())
        column, has_skipped = self.columns[level], bool(node.untried and skipped_text(node))
        best = [at for at, child in enumerate(node.children) if child in self._best_line]
        top = middle - (best[0] if best else (len(node.children) + has_skipped - 1) / 2)
        top = max(top, column.free + self._FAMILY_GAP * bool(column.rows))
        rows = [self._place(child, level, top) for child in node.children]
        if has_skipped:
            rows.append(column.free)
            column.rows.append(rows[-1])
            column.nodes.append(None)
            column.parents.append(node)
        self.spans[node] = rows[0], rows[-1]
        return rows[best[0]] if best else (rows[0] + rows[-1]) / 2
