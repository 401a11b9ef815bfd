"""A traced tree in Graphviz's DOT language."""

from collections.abc import Iterable, Iterator

from engine.lab.narration import skipped_text, tag
from engine.lab.tree import Node, Role, Tree

_SHAPES = {Role.MAX: "triangle", Role.MIN: "invtriangle", Role.CHANCE: "circle"}


def dot(tree: Tree, nodes: Iterable[Node]) -> Iterator[str]:
    """The text, with a piece for each node. Each node's parent must be among the `nodes`."""
    yield "digraph search {\n  node [fontsize=10];\n"
    for node in nodes:
        window = f"[{tree.text(node.alpha)}, {tree.text(node.beta)}]" if tree.prunes else ""
        parts = (tree.value_text(node), window, tag(tree, node), skipped_text(node))
        label = "\\n".join(filter(None, parts))
        text = f'  n{node.entered} [shape={_SHAPES[node.role]}, label="{label}"];\n'
        if node.parent is not None:
            bold = ", penwidth=3" if node in tree.best_line else ""
            edge = f"n{node.parent.entered} -> n{node.entered}"
            text += f'  {edge} [label="{tree.name(node)}"{bold}];\n'
        yield text
    yield "}\n"
