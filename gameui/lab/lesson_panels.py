"""Lessons: the list of them, and the one in hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pygame import Rect

from engine.games import load_game
from engine.lab.lesson import Lesson
from engine.lab.lessons import LESSONS
from gameui import paint
from gameui.boards.view import Scene
from gameui.lab.parts import GAP, prose, thumbnail
from gameui.theme import Type, mix
from gameui.widgets.button import Button, Look, button
from gameui.widgets.choice import choice
from gameui.widgets.layout import columns, cut_left, cut_right, cut_top, inset
from gameui.widgets.ui import Control, Ui

COLUMNS = 3
CHOICE_HEIGHT = 30

OpenLesson = Callable[[Lesson, int], object]


def lesson_list(ui: Ui, room: Rect, open_lesson: OpenLesson) -> None:
    gap, rows = ui.px(GAP), -(-len(LESSONS) // COLUMNS)
    height = (room.height + gap) // rows - gap
    cells = [
        cell for _ in range(rows) for cell in columns(cut_top(room, height, gap), COLUMNS, gap)
    ]
    for number, (cell, lesson) in enumerate(zip(cells, LESSONS, strict=False), 1):
        hovered = ui.add(Control(lesson.title, cell, partial(open_lesson, lesson, 0)))
        palette = ui.palette
        ui.box(cell, mix(palette.panel, palette.control, 0.5 * hovered), 12)
        if hovered:
            ui.box(cell, palette.accent_hover, 12, outline=2)
        inside, trial = inset(cell, gap + ui.px(2)), lesson.trials[0]
        place = cut_left(inside, min(inside.height, inside.width // 3), gap + ui.px(2))
        scene: Scene[Any, Any] = Scene(trial.start(load_game(trial.game)))
        paint.place(ui.surface, thumbnail(trial.game, scene, place.size), place.center)
        ui.text(f"Lesson {number}", cut_top(inside, ui.px(20)).midleft, Type.LABEL, palette.good)
        prose(ui, inside, lesson.title, Type.STRONG, strong=True)
        ui.paragraph(lesson.question, inside, Type.SMALL, palette.muted)


def lesson_card(ui: Ui, room: Rect, lesson: Lesson, trial: int, open_it: OpenLesson) -> None:
    index = LESSONS.index(lesson)
    row = cut_top(room, ui.px(24), ui.px(4))
    for label, icon, other in (
        ("Next lesson", "chevron-right", index + 1),
        ("Previous lesson", "chevron-left", index - 1),
    ):
        action = partial(open_it, LESSONS[other], 0) if 0 <= other < len(LESSONS) else None
        button(ui, cut_right(row, row.height), Button(label, action, icon, Look.QUIET), False)
    title = f"{index + 1}. {lesson.title}"
    style = Type.STRONG if ui.width_of(title, Type.STRONG) <= row.width else Type.LABEL
    ui.text(title, row.midleft, style, width=row.width)
    prose(ui, room, lesson.idea)
    run = len(lesson.trials) // max(len(lesson.parts), 1)
    first = trial - trial % run
    choices = {
        "Part": {part * run + trial % run: name for part, name in enumerate(lesson.parts)},
        "Trial": {number: lesson.trials[number].label for number in range(first, first + run)},
    }
    for key, labels in choices.items():
        if len(labels) > 1:
            place = cut_top(room, ui.px(CHOICE_HEIGHT), ui.px(6))
            choice(ui, key, place, labels, trial, partial(open_it, lesson))
    prose(ui, room, lesson.trials[trial].note, strong=True)


def lesson_height(ui: Ui, lesson: Lesson, width: int) -> int:
    """What `lesson_card` needs for the longest of the lesson's trials."""
    notes = max(ui.paragraph_height(trial.note, width, Type.SMALL) for trial in lesson.trials)
    choices = (len(lesson.trials) > 1) + bool(lesson.parts)
    rest = ui.px(choices * (CHOICE_HEIGHT + 6) + 38)
    return ui.paragraph_height(lesson.idea, width, Type.SMALL) + notes + rest
