"""A tree as the move list reads: rows of a score sheet, broken by comments and variations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from engine.games.game import Side
from gameui import wording
from gameui.playing.sheet import Entry, Row, Sheet
from gameui.study.tree import Node, Tree

SIGNS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
JUDGEMENTS = {10: "=", 13: "∞", 14: "+=", 15: "=+", 16: "+/−", 17: "−/+", 18: "+−", 19: "−+"}
"""PGN's NAGs that have a usual sign: of the move, and of the position."""


@dataclass(frozen=True, slots=True)
class Token:
    """A move that leads to `node`, or else a word of a comment."""

    text: str
    node: Node | None = None


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A comment on the main line has `depth` 0, a variation 1, and so on inwards."""

    tokens: list[Token]
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Variation:
    """The line that starts at `first`, as it was at that node's `edition`."""

    first: Node
    edition: int


Note = str | Variation
"""A comment on the main line, or a variation. Equal notes have equal `paragraphs`."""


def outline(tree: Tree) -> Iterator[Row | Note]:
    main = tree.main_line()
    moves, texts = [node.move for node in main[1:]], [signed(node) for node in main[1:]]
    yield from _comment(tree.root.ply.comment)
    for row in Sheet(tree.game, [node.position for node in main], moves, texts).rows:
        yield from [row] if row.news else _interrupted(row, main)
    yield from _variations(tree.sequels())


def paragraphs(note: Note) -> Iterable[Paragraph]:
    return [Paragraph(_words(note))] if isinstance(note, str) else _variation(note.first, 1)


def numbered(node: Node) -> str:
    """Such as `12… Nf6`."""
    number, side = node.turn
    return f"{number}{'.' if side is Side.FIRST else '…'} {wording.move(node.ply.move)}"


def signed(node: Node, text: str = "") -> str:
    nags = node.ply.nags
    marks = [SIGNS[nag] for nag in nags if nag in SIGNS]
    marks += [f" {JUDGEMENTS[nag]}" for nag in nags if nag in JUDGEMENTS]
    return (text or wording.move(node.ply.move)) + "".join(marks)


def printable(words: str) -> str:
    if words.isprintable():
        return words
    return "".join(letter if letter.isprintable() else " " for letter in words)


def _interrupted(whole: Row, main: Sequence[Node]) -> Iterator[Row | Note]:
    row = Row(whole.number)
    entries: list[tuple[Side, Entry]] = [(s, entry) for s in Side for entry in whole.cells[s]]
    for side, entry in entries:
        node = main[entry.ply]
        if node.ply.preface and any(row.cells):
            yield row
            row = Row(whole.number)
        yield from _comment(node.ply.preface)
        row.cells[side].append(entry)
        if notes := _comment(node.ply.comment) + _variations(_rivals(node)):
            yield row
            yield from notes
            row = Row(whole.number)
    if any(row.cells):
        yield row


def _words(comment: str) -> list[Token]:
    return [Token(word) for word in printable(comment).split()]


def _comment(comment: str) -> list[Note]:
    return [comment] if printable(comment).strip() else []


def _variations(firsts: Iterable[Node]) -> list[Note]:
    return [Variation(first, first.edition) for first in firsts]


def _rivals(node: Node) -> list[Node]:
    return node.parent.children[1:] if node.parent else []


def _variation(first: Node, depth: int) -> Iterator[Paragraph]:
    tokens: list[Token] = []
    for node in first.onward():
        tokens += _words(node.ply.preface)
        follows = tokens and tokens[-1].node and tokens[-1].node.turn.number == node.turn.number
        tokens.append(Token(signed(node, "" if follows else numbered(node)), node))
        tokens += _words(node.ply.comment)
        if node is not first and _rivals(node):
            yield Paragraph(tokens, depth)
            for rival in _rivals(node):
                yield from _variation(rival, depth + 1)
            tokens = []
    if tokens:
        yield Paragraph(tokens, depth)
