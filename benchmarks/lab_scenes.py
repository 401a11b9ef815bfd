"""The Lab's scenes for `benchmarks.screenshots`."""

from functools import partial

from engine.games import GAME_NAMES
from engine.lab.lessons import LESSONS
from tests.lab.using import open_lab, settle

VIEWS = {"tree": "Tree", "compare": "Compare", "why": "Why this score"}
LEARNING_ROUNDS = 4


def view(label, name, app):
    open_lab(app, name, label)


def learning(name, app):
    learn = open_lab(app, name, "Learn")
    app.click("Start")
    app.until(lambda: len(learn.schooling.milestones) >= LEARNING_ROUNDS)
    app.click("Stop")


def lesson(shown, app):
    open_lab(app, shown.trials[-1].game, "Lessons")
    app.screen.open_lesson(shown, len(shown.trials) - 1)
    settle(app)


SCENES = {
    **{
        f"lab-{key}-{name}": partial(view, label, name)
        for key, label in VIEWS.items()
        for name in GAME_NAMES
    },
    **{f"lab-learn-{name}": partial(learning, name) for name in GAME_NAMES},
    "lab-lessons": partial(view, "Lessons", GAME_NAMES[0]),
    **{f"lab-lesson-{number}": partial(lesson, each) for number, each in enumerate(LESSONS, 1)},
}
