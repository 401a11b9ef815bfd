"""Portable Game Notation, for chess.

python-chess judges every move and position. Its PGN reader is not used, because it passes over
what it does not know (`Sf3` becomes a pawn move) and ends a game at a blank line.
"""

from saves.formats.format import Format
from saves.formats.pgn.reader import parse
from saves.formats.pgn.splitter import split
from saves.formats.pgn.writer import write

FORMAT = Format("chess", split, parse, write)
