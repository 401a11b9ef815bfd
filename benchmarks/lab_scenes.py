"""The Lab's scenes for `benchmarks.screenshots`."""

from functools import partial

from engine.games import GAME_NAMES
from engine.lab.lessons import LESSONS
from engine.play.players import parse_player
from tests.lab.using import open_lab, settle

VIEWS = {"tree": "Tree", "compare": "Compare", "why": "Why this score"}
LEARNING_ROUNDS = 4
POSITIONS = {
    "tictactoe": ".o./.x./...",
    "mancala": "4,4,0,5,5,0,2/5,5,5,5,4,4,0 n",
    "chess": "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1 b - - 0 9",
}


def view(label, name, app):
    open_lab(app, name, label, POSITIONS.get(name))


def switches(app):
    open_lab(app, "chess")
    app.click("Search switches")


def parts(name, evaluation, term, app):
    view("Why this score", name, app)
    app.click(f"Evaluation: {evaluation}")
    settle(app)
    app.click(term)


def overview(app):
    open_lab(app, "chess").take_up([parse_player("depth=6")])
    settle(app)
    app.click("Unfold all", "Fit")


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
    "lab-parts-chess": partial(parts, "chess", "Classical", "mobility"),
    "lab-parts-mancala": partial(parts, "mancala", "Learned", "South’s pit 1"),
    "lab-parts-backgammon": partial(parts, "backgammon", "Simple", "useful points held"),
    "lab-switches": switches,
    "lab-overview": overview,
    "lab-lessons": partial(view, "Lessons", GAME_NAMES[0]),
    **{f"lab-lesson-{number}": partial(lesson, each) for number, each in enumerate(LESSONS, 1)},
}
