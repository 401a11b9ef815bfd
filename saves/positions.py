"""Lists of positions, one a line, as in EPD."""

import re
from collections.abc import Iterable, Iterator

from saves.files import plain_lines

_COMMENT_OR_COUNTS = re.compile(r"^(#|;|//)|\s#|;\s*D\d+\s")


def position_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text of each position, with the number of its line."""
    for number, line in enumerate(lines, 1):
        if text := bare_position(line):
            yield number, text


def positions_in(text: str) -> list[tuple[int, str]]:
    return list(position_lines(plain_lines(text).split("\n")))


def bare_position(line: str) -> str:
    """A line without its comment, its perft counts, or a spreadsheet's quotes and empty cells."""
    text = plain_lines(line).strip().rstrip(",;\t ")
    if text[:1] == text[-1:] == '"':
        text = text[1:-1].strip()
    return _COMMENT_OR_COUNTS.split(text, maxsplit=1)[0].strip()
