"""Why this score: an evaluation's terms, and where on the board they come from."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.games.explanation import Explanation, Term
from engine.play.players import Player
from engine.search.report import Line
from gameui import paint, wording
from gameui.lab.desk import Desk
from gameui.lab.inquiry import Inquiry
from gameui.lab.parts import GAP, ROW, message, prose, with_minus
from gameui.lab.view import View
from gameui.theme import LIGHT, WHITE, Colour, Type, faded, mix
from gameui.widgets.card import card
from gameui.widgets.choice import choice
from gameui.widgets.layout import cut_left, cut_right, cut_top, inset
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Control, Ui

TERM_HEIGHT = 27
INDENT = 16
WIDTHS = (48, 48, 80, 62)
"""Of the two counts, the weight and the worth."""
BAR_SHARE = 0.13
GLANCE = "This glance is all that the search sees at the end of a line. Play a move to change it."
MARK_COLOURS = (LIGHT.accent, (196, 96, 0))
"""Boards look alike in both themes, and so do the marks on them."""


class WhyView(View):
    board_share = 0.42
    help_height = 150

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._evaluation = desk.game.evaluations[0]
        self._inquiry: Inquiry[Explanation] = Inquiry(desk.thread)
        self._rows = Rows("terms")
        self._chosen: str | None = None

    @property
    def explanation(self) -> Explanation | None:
        return self._inquiry.answer

    @property
    def busy(self) -> bool:
        return self._inquiry.busy

    def take_up(self, players: Sequence[Player]) -> None:
        self._evaluation = players[0].options.evaluation or self.desk.game.evaluations[0]

    def update(self) -> object:
        question = (self.desk.position, self._evaluation)
        if self.desk.is_over:
            self._inquiry.drop()
        elif self._inquiry.is_new(question):
            self._inquiry.ask(question, lambda _: self.desk.game.explain(*question))
        return self._inquiry.busy

    def draw(self, ui: Ui, room: Rect) -> None:
        row, game = cut_top(room, ui.px(ROW), ui.px(GAP)), self.desk.game
        ui.text("Evaluation", cut_left(row, ui.px(84)).midleft, Type.LABEL, ui.palette.muted)
        labels = {name: wording.label(name) for name in game.evaluations}
        row.width = min(row.width, ui.px(130 * len(labels)))
        choice(
            ui, "Evaluation", row, labels, self._evaluation, partial(setattr, self, "_evaluation")
        )
        if self.desk.is_over:
            message(ui, room, "The game is over, so the result counts and no evaluation is needed.")
        elif self.explanation is None:
            message(ui, room, self._inquiry.error or "Weighing the position…")
        else:
            self._draw_terms(ui, card(ui, room), self.explanation)

    def draw_help(self, ui: Ui, room: Rect) -> None:
        first, second = self.desk.game.side_names
        words = (
            f"Blue favours {first}, and orange {second}. Point at a term for its marks alone,"
            " and click it for its weights, if it has several."
        )
        if self.explanation is not None:
            prose(ui, room, self.explanation.legend, strong=True)
        prose(ui, room, words)
        prose(ui, room, GLANCE)

    def _text(self, worth: float) -> str:
        text = with_minus(self.desk.game.score_text(Line((), worth)))
        return text if text.strip("+−0.") else text.lstrip("+−")

    def _draw_terms(self, ui: Ui, room: Rect, explanation: Explanation) -> None:
        names, muted, terms = self.desk.game.side_names, ui.palette.muted, explanation.terms
        head = cut_top(room, ui.px(44), ui.px(4))
        score = ui.text(self._text(explanation.score), head.midleft, Type.TITLE)
        at = (score.right + ui.px(10), head.centery + ui.px(4))
        ui.text(f"for {names[0]}: the sum of these terms", at, colour=muted)
        row = inset(cut_top(room, ui.px(TERM_HEIGHT)), ui.px(6), 0)
        bar_width = round(room.width * BAR_SHARE)
        cut_right(row, bar_width, ui.px(8))
        cut_left(row, ui.px(INDENT))
        has_counts = any(term.counts for term in terms)
        has_weights = any(term.weight is not None for term in terms)
        counts = names if has_counts else ("", "")
        _draw_cells(ui, row, "Term", (*counts, "Weight" * has_weights, "Worth"), Type.LABEL, muted)
        rows = self._listed(terms)
        largest = max((abs(term.worth) for _, term, _ in rows), default=0) or 1
        shown = [term for term in terms if term.name == self._chosen]
        for index, rect in self._rows.visible(ui, room, len(rows), ui.px(TERM_HEIGHT)):
            key, term, whole = rows[index]
            is_pointed = ui.add(Control(key, rect, partial(self._choose, whole.name)))
            shown = [term] if is_pointed or ui.focused == key else shown
            if is_pointed or key == self._chosen:
                ui.box(rect, ui.palette.control, 5)
            row = inset(rect, ui.px(6), 0)
            _draw_bar(ui, cut_right(row, bar_width, ui.px(8)), term.worth / largest)
            self._draw_term(ui, row, term, is_part=term is not whole)
        if not self.desk.board.animating:
            self._draw_marks(ui, shown or terms)

    def _listed(self, terms: Sequence[Term]) -> list[tuple[str, Term, Term]]:
        """Each row's key, its term, and the whole of which that may be a part."""
        rows = []
        for term in terms:
            rows.append((term.name, term, term))
            if term.name == self._chosen:
                rows += [(f"{term.name}: {part.name}", part, term) for part in term.parts]
        return rows

    def _choose(self, name: str) -> None:
        self._chosen = None if name == self._chosen else name

    def _draw_term(self, ui: Ui, row: Rect, term: Term, is_part: bool) -> None:
        margin = cut_left(row, ui.px(INDENT * (1 + is_part)))
        counts = [f"{round(count, 2):g}" for count in term.counts] if term.counts else ["", ""]
        weight = "" if term.weight is None else f"× {self._text(term.weight).lstrip('+')}"
        if term.parts:
            icon = "chevron-down" if term.name == self._chosen else "chevron-right"
            ui.icon(icon, (margin.centerx - ui.px(2), margin.centery), ui.palette.muted, 15)
            weight = wording.plural(len(term.parts), "weight")
        name = term.name[:1].upper() + term.name[1:]
        figures = (*counts, weight, self._text(term.worth))
        _draw_cells(ui, row, name, figures, Type.SMALL if is_part else Type.BODY, ui.palette.text)

    def _draw_marks(self, ui: Ui, terms: Sequence[Term]) -> None:
        worths: dict[tuple[int, ...], float] = defaultdict(float)
        for term in terms:
            for places, worth in term.marks.items():
                worths[places] += worth
        for places, worth in worths.items():
            points = [self.desk.board.label_place(place) for place in places]
            colour = MARK_COLOURS[worth < 0]
            if len(points) > 1:
                paint.line(ui.surface, points, faded(mix(colour, WHITE, 0.3), 0.75), ui.px(6))
            elif self._text(worth).strip("0."):
                words = self._text(worth)
                pill = Rect(0, 0, ui.width_of(words, Type.LABEL) + ui.px(6), ui.px(17))
                pill.center = round(points[0][0]), round(points[0][1])
                ui.box(pill, faded(colour, 0.92), 5)
                ui.text(words, pill.center, Type.LABEL, WHITE, "center")


def _draw_bar(ui: Ui, track: Rect, share: float) -> None:
    bar = Rect(track.centerx, track.centery - ui.px(5), share * track.width / 2, ui.px(10))
    bar.normalize()
    ui.box(Rect(track.centerx, track.top, ui.px(1), track.height), ui.palette.border, 0)
    ui.box(bar, ui.palette.good if share > 0 else ui.palette.warning, 2)


def _draw_cells(
    ui: Ui, row: Rect, name: str, figures: Sequence[str], style: Type, colour: Colour
) -> None:
    left = row.right
    for width, words in zip(WIDTHS[::-1], figures[::-1], strict=True):
        cell = cut_right(row, ui.px(width))
        if words:
            left = ui.text(words, cell.midright, style, colour, "midright").left
    ui.text(name, row.midleft, style, colour, width=left - row.left - ui.px(8))
