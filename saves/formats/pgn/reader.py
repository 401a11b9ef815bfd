"""Turns one game of a PGN text into a record."""

import re

import chess
import chess.pgn

from engine.errors import InputError
from engine.games.chess.game import CHESS960, GAME
from engine.games.chess.position import Position
from engine.games.game import Outcome, Setup
from engine.play.clock import parse_time_control
from engine.play.record import RESULTS, UNFINISHED, Record, TimeControl
from saves.formats.format import check_length
from saves.formats.pgn.movetext import Movetext
from saves.formats.pgn.splitter import Piece

UNKNOWN = "?"
PLACEHOLDERS = {"Event": UNKNOWN, "Site": UNKNOWN, "Date": "????.??.??", "Round": UNKNOWN}
REASON_TAG = "Reason"

_ORDINARY_VARIANTS = ("", "standard", "chess", "classical", "normal", "from position")
_LATER_MOVE = re.compile(r"\s*+(?!1\D)\d+ ?\.")
_WINNERS = {result: winner for winner, result in RESULTS.items()}


def parse(piece: Piece) -> Record:
    check_length(piece.moves)
    if not piece.tags and _LATER_MOVE.match(piece.moves):
        raise InputError("it does not begin at move 1, and has no FEN tag to say where it does")
    tags = {name: value for name, value in piece.tags.items() if PLACEHOLDERS.get(name) != value}
    start = _start(tags)
    board = start.scratch_board()
    movetext = Movetext(board, piece.moves)
    outcome = _outcome(tags, movetext, GAME.outcome([Position(board)]), piece.ends_text)
    return Record(
        game=GAME.name,
        start=GAME.encode(start),
        setup=Setup(CHESS960) if start.board.chess960 else Setup(),
        plies=movetext.plies,
        names=(tags.pop("White", UNKNOWN), tags.pop("Black", UNKNOWN)),
        time_control=_time_control(tags),
        outcome=outcome,
        comment=movetext.comment,
        tags=tags,
    )


def _start(tags: dict[str, str]) -> Position:
    """Like the functions below, it removes the tags that the record holds in another way."""
    variant, fen = tags.pop("Variant", "").strip(), tags.pop("FEN", "").strip()
    tags.pop("SetUp", None)
    chess960 = chess.pgn.Headers(Variant=" ".join(variant.split())).is_chess960()
    if not chess960 and variant.lower() not in _ORDINARY_VARIANTS:
        raise InputError(f"the variant {variant!r} is neither chess nor Chess960")
    try:
        return GAME.position(fen or None, Setup(CHESS960) if chess960 else None)
    except InputError as error:
        raise InputError(f"its FEN tag: {error}") from None


def _time_control(tags: dict[str, str]) -> TimeControl | None:
    """One with several periods or a delay stays a tag."""
    try:
        control = parse_time_control(tags.get("TimeControl", ""))
    except InputError:
        return None
    del tags["TimeControl"]
    return control


def _outcome(
    tags: dict[str, str], movetext: Movetext, on_board: Outcome | None, ends_text: bool
) -> Outcome | None:
    tagged = tags.pop("Result", "").replace(" ", "").replace("–", "-").replace("½", "1/2")
    stated = {tagged, movetext.result or UNFINISHED} & _WINNERS.keys()
    if len(stated) > 1:
        raise InputError(f"its Result tag says {tagged} but its moves end in {movetext.result}")
    if not stated:
        return None if tagged or movetext.result else on_board
    result = stated.pop()
    winner = _WINNERS[result]
    if on_board is not None and on_board.winner == winner:
        return Outcome(winner, tags.pop(REASON_TAG, on_board.reason))
    if ends_text and tags.get("PlyCount") != str(len(movetext.plies)):
        raise InputError(f"the text seems cut short; if the game is whole, end it with {result}")
    return Outcome(winner, tags.pop(REASON_TAG, ""))
