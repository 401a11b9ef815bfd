"""What the review says of one move, and of a second try at it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from pygame import Rect

from engine.games.game import AnyGame
from engine.play.grading import ERRORS, Grade, Step
from engine.play.record import Ply, replay_line
from gameui import wording
from gameui.panels import grades
from gameui.panels.lines import LineWriter
from gameui.playing.thought import Assessment, Thought, Word
from gameui.study.coach import Trial, Verdict
from gameui.study.outline import numbered
from gameui.study.tree import Node
from gameui.theme import Type
from gameui.widgets.button import Button, button_row
from gameui.widgets.card import card
from gameui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui

HEIGHT = 136
ROW_HEIGHT = 26
BUTTON_HEIGHT = 32
VERDICTS = {
    Grade.FORCED: "was forced",
    Grade.BEST: "is the best move",
    Grade.GOOD: "is a good move",
    Grade.INACCURACY: "is an inaccuracy",
    Grade.MISTAKE: "is a mistake",
    Grade.BLUNDER: "is a blunder",
}


def frame(ui: Ui, rect: Rect, buttons: Sequence[Button]) -> Rect:
    """Draw the card and its buttons, and return the room above them."""
    room = card(ui, rect)
    if buttons:
        button_row(ui, cut_bottom(room, ui.px(BUTTON_HEIGHT), ui.px(4)), buttons)
    return room


def message(ui: Ui, room: Rect, title: str, words: str = "", grade: Grade | None = None) -> None:
    """Cut a row off `room` for the title."""
    row = cut_top(room, ui.px(ROW_HEIGHT))
    if grade is not None:
        grades.badge(ui, cut_left(row, ui.px(24), ui.px(8)).center, grade, 11)
    ui.text(title, row.midleft, Type.STRONG, width=row.width)
    ui.paragraph(words, room.move(0, ui.px(3)), Type.SMALL, ui.palette.muted)


def verdict(
    ui: Ui,
    room: Rect,
    game: AnyGame,
    node: Node,
    step: Step,
    choose: Callable[[tuple[Any, ...]], object],
) -> Word | None:
    """Returns the move that is pointed at in the better line. A click gives it to `choose`."""
    assert node.parent is not None
    score = Assessment.of_evaluation(game, step.evaluation).text
    top = cut_top(room, ui.px(ROW_HEIGHT))
    cell = cut_right(top, ui.width_of(score, Type.STRONG), ui.px(10))
    ui.text(score, cell.midleft, Type.STRONG, ui.palette.muted)
    message(ui, top, _title(game, node, step), grade=step.grade)
    facts = cut_top(room, ui.px(ROW_HEIGHT - 2))
    ui.text(_facts(game, step), facts.midleft, Type.SMALL, ui.palette.muted, width=facts.width)
    if step.better is None or step.grade is None:
        return None
    row = cut_top(room, ui.px(ROW_HEIGHT))
    ui.text("Best was", cut_left(row, ui.width_of("Best was", Type.LABEL), ui.px(10)).midleft,
            Type.LABEL, ui.palette.good)  # fmt: skip
    thought, moves = _better(game, node.parent.position, step.better)
    writer = LineWriter(ui, "better", thought, choose)
    writer.write(row, moves, Type.BODY)
    return writer.pointed


def trial(ui: Ui, room: Rect, game: AnyGame, attempt: Trial) -> None:
    side, played = game.side_names[attempt.step.side], _subject(game, attempt.error)
    tried = "Rolling" if attempt.node is attempt.error.parent else numbered(attempt.node)
    fault = VERDICTS[attempt.step.grade or Grade.MISTAKE]
    new_fault = VERDICTS[attempt.grade or Grade.MISTAKE]
    title, words, grade = {
        Verdict.OPEN: (f"Find a better move for {side}", f"{played} {fault}.", None),
        Verdict.JUDGING: (f"Looking at {tried}", "", None),
        Verdict.SAME: (f"{tried} is what was played", "Try another move.", attempt.step.grade),
        Verdict.WRONG: (f"{tried} {new_fault}", "You can do better.", attempt.grade),
        Verdict.GOOD: (f"{tried} is a good move", "It loses next to nothing.", Grade.GOOD),
        Verdict.BEST: (f"{tried} is the best move", "Well found.", Grade.BEST),
        Verdict.SHOWN: (f"{tried} was best", f"{played} {fault}.", Grade.BEST),
    }[attempt.verdict]
    message(ui, room, title, words, grade)


def _subject(game: AnyGame, node: Node) -> str:
    return "Rolling the dice here" if game.is_roll(node.move) else numbered(node)


def _title(game: AnyGame, node: Node, step: Step) -> str:
    if step.grade is None:
        return f"{game.side_names[step.side]} rolls {wording.move(step.move)}"
    return f"{_subject(game, node)} {VERDICTS[step.grade]}"


def _facts(game: AnyGame, step: Step) -> str:
    facts = []
    if step.grade in (Grade.GOOD, *ERRORS):
        facts.append(f"It loses {wording.loss(game, step.loss)}.")
    if step.luck is not None:
        facts.append(f"The luck of this roll: {wording.signed(step.luck, 3)}")
    return "  ".join(facts)


@lru_cache(maxsize=4)
def _better(
    game: AnyGame, position: Any, texts: tuple[str, ...]
) -> tuple[Thought, tuple[Any, ...]]:
    return Thought(game, position, ""), replay_line(game, position, map(Ply, texts)).moves
