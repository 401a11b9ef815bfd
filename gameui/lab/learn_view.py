"""Learn: an evaluation learns from nothing, live, and can then be played."""

from dataclasses import replace
from pathlib import Path

from pygame import Color, Rect

from engine.games.game import Setup
from engine.lab.schooling import Schooling
from engine.play.players import HUMAN, Player
from engine.play.seating import new_seed, seated_record
from engine.search.techniques import Technique
from gameui import wording
from gameui.lab.desk import Desk
from gameui.lab.parts import GAP, ROW, message, prose, with_minus
from gameui.lab.plot import Axis, Curve, plot
from gameui.lab.view import View
from gameui.screens.player_form import usual_limits
from gameui.theme import DARK, Colour, Type
from gameui.widgets.button import Button, Look, button
from gameui.widgets.card import card
from gameui.widgets.layout import cut_bottom, cut_left, cut_right, cut_top
from gameui.widgets.ui import Ui
from saves.disk import data_folder, explained, replace_file
lazy from engine.lab.learning import Milestone

RESULTS_SHARE, NETWORK_RESULTS_SHARE = 0.38, 0.58
SMOOTHED_ROUNDS = 5
MOST_SAMPLES = 150
HUES = (212, 32, 145, 340, 275, 55, 180, 8, 95)
SAMUEL_WORDS = (
    "The learner starts with every weight at zero, knowing only the rules. It plays a frozen"
    " copy of itself, and now and then either side tries a random move.",
    "A search sees more than a glance does. So after each game the learner moves its weights"
    " until its glance at each position is nearer to what the searches backed up from there.",
    "When it clearly beats the frozen copy over a round of games, it takes that copy’s place.",
    "Arthur Samuel’s draughts program learned this way in the 1950s.",
)
NETWORK_WORDS = (
    "The network starts with random weights, knowing only the rules, and plays against itself.",
    "In each position it compares its own estimate with the average of its estimates after the"
    " best plays of several rolls, and moves its weights to close the gap.",
    "Its weights are too many to plot. The equity error is that gap, in points, which the dice"
    " keep above zero. The guide loss is what a small helper network loses by its quick choices.",
    "Test games show its progress. The simple evaluation counts the race, blots and points.",
)


class LearnView(View):
    has_board = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.schooling: Schooling | None = None

    def update(self) -> object:
        if self.schooling is None:
            return None
        self.schooling.poll()
        return len(self.schooling.milestones), self.schooling.running

    def close(self) -> None:
        if self.schooling is not None:
            self.schooling.close()

    def draw(self, ui: Ui, room: Rect) -> None:
        schooling = self.schooling
        self._draw_buttons(ui, cut_top(room, ui.px(ROW), ui.px(GAP)))
        if schooling is None:
            message(ui, room, "Press Start, and watch it learn. A minute or two is enough.")
        elif schooling.error is not None:
            message(ui, room, wording.sentence(schooling.error))
        elif not schooling.milestones:
            words = "Playing the first games. The very first start compiles the learner, too."
            message(ui, room, words if schooling.running else "Stopped before the first games.")
        else:
            share = RESULTS_SHARE if self.desk.game.features else NETWORK_RESULTS_SHARE
            results = cut_bottom(room, round(room.height * share), ui.px(GAP))
            self._draw_curves(ui, card(ui, room), schooling.milestones)
            self._draw_results(ui, card(ui, results), schooling.milestones)

    def draw_help(self, ui: Ui, room: Rect) -> None:
        is_linear = self.desk.game.features is not None
        title = "Samuel’s method" if is_linear else "A network teaches itself"
        prose(ui, room, title, Type.HEADING, strong=True)
        for words in SAMUEL_WORDS if is_linear else NETWORK_WORDS:
            prose(ui, room, words, Type.BODY)

    def _start(self) -> None:
        self.close()
        self.schooling = Schooling(self.desk.game.name, new_seed())

    def _play(self, schooling: Schooling) -> None:
        schooling.stop()
        game, options = self.desk.game, schooling.milestones[-1].options
        options = replace(options, without=frozenset({Technique.BOOK, Technique.TABLES}))
        if options.network is not None:
            options = replace(options, network=_kept(options.network, game.name))
        learner = Player(limits=usual_limits(game), options=options, name="The learner")
        self.desk.host.play(seated_record(game, game.position(), Setup(), (HUMAN, learner)))

    def _draw_buttons(self, ui: Ui, row: Rect) -> None:
        schooling = self.schooling
        last = schooling.milestones[-1] if schooling and schooling.milestones else None
        start = Button("Start again" if schooling else "Start", self._start, "play", Look.PRIMARY)
        if schooling is not None and schooling.running:
            start = Button("Stop", schooling.stop, "circle-stop")
        button(ui, cut_left(row, ui.px(136), ui.px(GAP)), start)
        play = (lambda: self._play(schooling)) if schooling and last else None
        button(
            ui, cut_right(row, ui.px(160), ui.px(GAP)), Button("Play against it", play, "swords")
        )
        if last is not None:
            words = f"{wording.plural(last.games, 'game')} in {wording.duration(last.seconds)}"
            if self.desk.game.features is not None:
                words += f"  ·  frozen copy replaced {wording.plural(last.replaced, 'time')}"
            ui.text(words, row.midleft, Type.LABEL, ui.palette.muted, width=row.width)

    def _draw_curves(self, ui: Ui, room: Rect, milestones: list[Milestone]) -> None:
        features, samples = self.desk.game.features, _sampled(milestones)
        start = [(0.0, 0.0)] if features else []
        curves = [
            Curve(
                f"{name}  {with_minus(f'{value:.{2 if features else 3}f}')}",
                [*start, *((milestones[at].games, milestones[at].curves[name]) for at in samples)],
                _colour(ui, index),
            )
            for index, (name, value) in enumerate(milestones[-1].curves.items())
        ]
        values = [0, *(value for curve in curves for _, value in curve.points)]
        margin = (max(values) - min(values)) * 0.05 or 1
        up = Axis(min(values) - margin, max(values) + margin, lambda at: with_minus(f"{at:.3g}"))
        title = "Errors: lower is better"
        if features is not None:
            title = "Weights: what it thinks one of each is worth"
        plot(ui, room, title, _games_axis(milestones), up, curves)

    def _draw_results(self, ui: Ui, room: Rect, milestones: list[Milestone]) -> None:
        curves = []
        for index, name in enumerate(milestones[-1].results):
            points = []
            for at in _sampled(milestones):
                recent = milestones[max(at - SMOOTHED_ROUNDS + 1, 0) : at + 1]
                share = sum(each.results[name] for each in recent) / len(recent)
                points.append((milestones[at].games, 100 * share))
            curves.append(
                Curve(f"against {name}  {points[-1][1]:.0f}%", points, _colour(ui, index))
            )
        title = "Results: its score in the latest games, a draw counting half"
        plot(ui, room, title, _games_axis(milestones), Axis(0, 100, "{:.0f}%".format), curves)


def _sampled(milestones: list[Milestone]) -> list[int]:
    last = len(milestones) - 1
    return [*range(0, last, 1 + last // MOST_SAMPLES), last]


def _games_axis(milestones: list[Milestone]) -> Axis:
    return Axis(0, max(milestones[-1].games, 1), wording.count, 1, "games learned from")


def _colour(ui: Ui, index: int) -> Colour:
    colour = Color.from_hsla(HUES[index % len(HUES)], 75, 66 if ui.palette is DARK else 36, 100)
    return colour.r, colour.g, colour.b


def _kept(network: Path, game_name: str) -> Path:
    """A lasting copy, so that the game against it can be continued another day."""
    path = data_folder() / "training" / f"{game_name}-lab-{new_seed():x}.npz"
    with explained("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [network.read_bytes()])
    return path
