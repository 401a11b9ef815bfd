"""Each game's rules, short enough for one screen."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from engine.games.game import AnyGame
from gameui import paint, wording
from gameui.screens.showcase import note
from gameui.theme import Type, font
from gameui.widgets.dialog import PADDING, Dialog
from gameui.widgets.layout import cut_left, cut_top
from gameui.widgets.ui import Ui

WIDTH = 920
TOPIC_WIDTH = 120
GAP = 9
Sections = Sequence[tuple[str, str]]

RULES: Mapping[str, Sections] = {
    "tictactoe": (
        ("Aim", "Be the first with three of your marks in a row: across, down or diagonally."),
        ("A turn", "Put your mark on any empty square. X begins, and then the sides take turns."),
        ("Draw", "The board is full and nobody has three in a row."),
    ),
    "mancala": (
        ("Aim", "Collect the most stones. The six pits on your side are yours, and so is the"
         " store to your right. South begins."),
        ("A turn", "Take all the stones from one of your pits and sow them anticlockwise, one in"
         " each pit that follows and in your own store. Skip your opponent’s store."),
        ("Extra turn", "If the last stone lands in your store, you move again."),
        ("Capture", "If the last stone lands in an empty pit of yours, it goes to your store with"
         " all the stones in the pit opposite."),
        ("The end", "When one side’s pits are all empty, the other side adds the stones left in"
         " its pits to its store. The fuller store wins, and equal stores are a draw."),
    ),
    "chess": (
        ("Aim", "Checkmate: attack the enemy king so that it has no escape. An attacked king is in"
         " check, and no move may leave your own king in check. White begins."),
        ("Pieces", "A rook moves along ranks and files, a bishop along diagonals, and the queen"
         " both ways. The king steps one square. A knight goes two squares one way and one across,"
         " and alone may jump. Each captures by moving onto an enemy piece."),
        ("Pawns", "One square forward, or two from their first square; they capture one square"
         " diagonally forward. On the last rank a pawn becomes a queen, rook, bishop or knight."),
        ("En passant", "A pawn that has just moved two squares may be captured at once by an enemy"
         " pawn, as if it had moved one."),
        ("Castling", "The king goes to the g- or c-file, and that side’s rook to the f- or d-file."
         " Neither may have moved, their way must be clear, and the king may not start in, cross"
         " or land in check."),
        ("Draw", "No legal move while not in check (stalemate), too few pieces to mate, the same"
         " position three times, fifty moves each with no capture or pawn move, or agreement."),
    ),
    "backgammon": (
        ("Aim", "Bring your fifteen checkers round to your home board, points 6 to 1, and bear them"
         " off first. Each side throws one die, and the higher begins with those two numbers."),
        ("A turn", "Move a checker by each die, or one checker by both in turn; a double is played"
         " four times. A point with two or more enemy checkers is closed. Use both dice if you"
         " can; if you can use either but not both, use the larger."),
        ("Hitting", "Land on a lone enemy checker to put it on the bar. It must re-enter, in your"
         " home board, before its side makes any other move."),
        ("Bearing off", "With all your checkers home, a die takes one off the point of its number."
         " A die larger than your highest occupied point takes one off that point."),
        ("Points", "A win is 1 point; 2 (a gammon) if the loser has borne off nothing; 3 if the"
         " loser then also has a checker on the bar or in the winner’s home board."),
        ("The cube", "Before rolling, you may double the stake. Your opponent passes and loses the"
         " old stake, or takes and alone may double next. In a match, nobody may double in the"
         " first game after a side comes within a point of winning (the Crawford rule)."),
    ),
}  # fmt: skip


def rules_dialog(game: AnyGame, rule_set: str) -> Dialog:
    sections = list(RULES.get(game.name, ()))
    if len(game.rule_sets) > 1:
        sections.append((wording.label(rule_set), note(game.name, rule_set)))
    body = partial(_draw, sections)
    face, width = font(Type.BODY.value[0]), WIDTH - TOPIC_WIDTH - 2 * PADDING
    lines = sum(len(paint.wrapped(words, face, width)) for _, words in sections)
    # At another scale the text may wrap onto one line more.
    height = (lines + 1) * face.get_linesize() + (len(sections) - 1) * GAP
    return Dialog(f"The rules of {game.title.lower()}", body=body, body_height=height, width=WIDTH)


def _draw(sections: Sections, ui: Ui, room: Rect) -> None:
    topics = cut_left(room, ui.px(TOPIC_WIDTH))
    for topic, words in sections:
        row = cut_top(room, ui.paragraph_height(words, room.width), ui.px(GAP))
        ui.text(topic, (topics.left, row.top), Type.STRONG, anchor="topleft", width=topics.width)
        ui.paragraph(words, row, colour=ui.palette.muted)
