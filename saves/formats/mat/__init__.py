"""Backgammon match files, as Jellyfish, GNU Backgammon and the online sites write them.

The left column is the first side.
"""

from saves.formats.format import Format
from saves.formats.mat.reader import parse
from saves.formats.mat.splitter import split
from saves.formats.mat.writer import write

FORMAT = Format("backgammon", split, parse, write)
