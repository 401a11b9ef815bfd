"""Reads a game's moves, notes and variations. Anything it does not know is an error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
from msgspec.structs import replace

from engine.errors import InputError
from engine.play.record import MAX_NESTING, Ply
from saves.formats.format import TOO_DEEP
from saves.formats.pgn.notes import joined, with_comment
from saves.formats.pgn.splitter import COMMENT, LINE_COMMENT, RESULT

MAX_VARIATIONS = 1000

_SIGNS = {
    **{"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "N": 146},
    **{"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15},
    **{"+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "+−": 18, "-+": 19, "−+": 19},
}
_SPELLINGS = str.maketrans("♔♕♖♗♘♚♛♜♝♞×:–0o", "KQRBNKQRBNxx-OO", "♙♟P")
_MOVE = (
    r"(?:[KQRBNP♔-♟]?[a-h]?[1-8]?[-x×:–]?[a-h][1-8](?:=?[QRBNqrbn♕-♘♛-♞])?"
    r"|[O0o][-–][O0o](?:[-–][O0o])?)"
)
_SIGN = "|".join(re.escape(sign) for sign in sorted(_SIGNS, key=len, reverse=True))
_TOKEN = re.compile(
    rf"""\s*+(?:\d+\ ?[.…][.…\ ]*+\s*+)?(?:
     (?P<move>{_MOVE})(?:\#|\+\+?(?![-/]|=(?!\w)))?(?:\ ?e\.?p\.?)?(?![A-Za-z0-9]|=[$\w])
    |(?P<comment>{COMMENT})
    |(?P<open>\()
    |(?P<close>\))
    |\$(?P<nag>\d{{1,3}})(?!\d)
    |(?P<result>{RESULT})
    |(?P<null>--|Z0|0000|@@@@)
    |(?P<sign>{_SIGN})(?![A-Za-z])
    |(?P<remark>{LINE_COMMENT})
    |(?P<filler>\d+(?![^\s])|[.…]+|\x1a|\Z)
    |(?P<unknown>\S{{1,40}}))""",
    re.VERBOSE | re.MULTILINE,
)
_NEEDS_NO_ORIGIN = re.compile(r"[KQRBN]x?[a-h][1-8]|(?:[a-h]x)?[a-h][2-7]")


@dataclass(slots=True)
class _Line:
    """A line being read. `replaces` is the move that a variation is played instead of."""

    replaces: chess.Move | None = None
    plies: list[Ply] = field(default_factory=list)
    preface: str = ""


class Movetext:
    """Plays `text` on `board`, which is left at the end of the main line. Raises InputError."""

    def __init__(self, board: chess.Board, text: str) -> None:
        self.result: str | None = None
        self._board = board
        self._lines = [_Line()]
        self._text = text
        self._tokens: Iterator[re.Match[str]] = _TOKEN.finditer(text)
        for token in self._tokens:
            if token.lastgroup == "move":
                self._play(token["move"])
            else:
                self._take(token)
        if len(self._lines) > 1:
            raise InputError("a variation is not closed: a ')' is missing")
        self.plies = tuple(self._lines[0].plies)
        self.comment = self._lines[0].preface

    def _take(self, token: re.Match[str]) -> None:
        assert token.lastgroup is not None
        text = token[token.lastgroup]
        match token.lastgroup:
            case "comment" if text.endswith("}"):
                self._note(text[1:-1])
            case "comment":
                raise self._error("a comment is not closed: a '}' is missing")
            case "remark" if text.startswith(";"):
                self._note(text[1:])
            case "open":
                self._open()
            case "close":
                self._close()
            case "nag" | "sign":
                self._mark(_SIGNS.get(text) or int(text))
            case "result" if len(self._lines) == 1:
                self.result = text.replace(" ", "").replace("–", "-").replace("½", "1/2")
            case "null":
                self._keep_as_comment(token)
            case "unknown":
                raise self._error(f"{text!r} is not a {'valid tag' if text[0] == '[' else 'move'}")

    def _error(self, cause: str) -> InputError:
        side = "White" if self._board.turn else "Black"
        within = " in a variation" if len(self._lines) > 1 else ""
        return InputError(f"{side}'s move {self._board.fullmove_number}{within}: {cause}")

    def _play(self, written: str) -> None:
        board, line = self._board, self._lines[-1]
        plain = _NEEDS_NO_ORIGIN.fullmatch(written)
        try:
            move = board.parse_san(written if plain else written.translate(_SPELLINGS))
        except chess.AmbiguousMoveError:
            raise self._error(f"{written!r} could be more than one move") from None
        except ValueError:
            raise self._error(f"{written!r} is not a legal move") from None
        # Writing SAN afresh would double the time of an import, and most moves do not need it.
        if plain and ("x" in written) == board.is_capture(move) and not board.is_castling(move):
            board.push(move)
            san = written + ("#" if board.is_checkmate() else "+") if board.is_check() else written
        else:
            san = board.san_and_push(move)
        opens_variation = line.replaces is not None and not line.plies
        line.plies.append(Ply(san, preface=line.preface) if opens_variation else Ply(san))

    def _note(self, raw: str) -> None:
        line = self._lines[-1]
        if line.plies:
            line.plies[-1] = with_comment(line.plies[-1], raw, by_white=not self._board.turn)
        else:
            line.preface = joined(line.preface, raw)

    def _mark(self, nag: int) -> None:
        plies = self._lines[-1].plies
        if not plies:
            self._note(f"${nag}")
        elif nag not in plies[-1].nags:
            plies[-1] = replace(plies[-1], nags=(*plies[-1].nags, nag))

    def _open(self) -> None:
        if len(self._lines) > MAX_NESTING:
            raise InputError(TOO_DEEP)
        if not self._lines[-1].plies:
            raise self._error("a variation comes before any move that it could replace")
        if len(self._lines[-1].plies[-1].variations) == MAX_VARIATIONS:
            raise self._error(f"the move before has more than {MAX_VARIATIONS:,} variations")
        self._lines.append(_Line(self._board.pop()))

    def _close(self) -> None:
        if (replaced := self._lines[-1].replaces) is None:
            raise self._error("a ')' closes no variation")
        line = self._lines.pop()
        for _ in line.plies:
            self._board.pop()
        self._board.push(replaced)
        plies = self._lines[-1].plies
        if line.plies:
            plies[-1] = replace(plies[-1], variations=(*plies[-1].variations, tuple(line.plies)))
        else:
            self._note(line.preface)

    def _keep_as_comment(self, null_move: re.Match[str]) -> None:
        """Annotators pass to show a threat. The rules do not, so that line goes on as text."""
        if len(self._lines) == 1:
            raise self._error("the main line has a null move")
        depth = 1
        for token in self._tokens:
            depth += (token.lastgroup == "open") - (token.lastgroup == "close")
            if depth == 0:
                self._note(self._text[null_move.start() : token.start()])
                self._close()
                return
