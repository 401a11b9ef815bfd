"""Keeps users' text whole in formats that have no way to write some characters.

Such a character is written as its HTML reference, as `&#125;` for a closing brace.
"""

import re

_REFERENCE = re.compile(r"&#(10|13|35|38|41|58|59|91|123|125);")
_TAG_ESCAPE = re.compile(r'\\(["\\])')


def escape(text: str, unsafe: str) -> str:
    """Replace each single character that the pattern `unsafe` matches."""
    return re.sub(rf"&(?=#\d+;)|{unsafe}", lambda found: f"&#{ord(found[0])};", text)


def unescape(text: str) -> str:
    return _REFERENCE.sub(lambda found: chr(int(found[1])), text) if "&" in text else text


def tag_text(name: str, value: str) -> str:
    """A tag as PGN writes it, which match files have borrowed."""
    quoted = escape(value, r"[\r\n]").replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{quoted}"]'


def tag_value(quoted: str) -> str:
    return unescape(_TAG_ESCAPE.sub(r"\1", quoted) if "\\" in quoted else quoted)
