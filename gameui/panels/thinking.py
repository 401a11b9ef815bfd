"""An engine's search as it runs: the score, the best line, and each depth or the ranked plays."""

from collections.abc import Sequence
from typing import Any

from pygame import Rect

from engine.search.report import Line, Source
from gameui import wording
from gameui.panels.lines import LineWriter
from gameui.playing.thought import Thought, Word
from gameui.theme import Colour, Type
from gameui.widgets.card import card
from gameui.widgets.layout import cut_left, cut_right, cut_top
from gameui.widgets.memo import Memo
from gameui.widgets.rows import Rows
from gameui.widgets.ui import Ui

HEADER_HEIGHT = 46
ROW_HEIGHT = 22
LINE_HEIGHT = 24
SCORE_WIDTH = 84
TOPIC_WIDTH = 106
COLUMN_GAP = 9
Columns = Sequence[tuple[str, int]]
DEPTH_COLUMNS: Columns = (("Depth", 37), ("Score", 41), ("Time", 47), ("Nodes", 42), ("Speed", 51))
PLAY_COLUMNS: Columns = (("Score", 46), ("Loss", 40))
FEWEST_DEPTHS = 2
NEW_ROWS = 2
"""The depth rows added a frame. A dozen depths may come at once, and new text is slow to draw."""
SOURCE_WORDS = {Source.TABLE: "from an endgame table", Source.BOOK: "from the opening book"}


class ThinkingPanel:
    """Shows as much as it has room for."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._depths = Rows(f"{key} depths")
        self._memo = Memo()
        self._thought: Thought | None = None
        self._rows = 0

    def draw(
        self, ui: Ui, rect: Rect, thought: Thought, colour: Colour | None = None
    ) -> Word | None:
        """Returns the move that is pointed at. `colour` is that of the score."""
        writer = LineWriter(ui, self._key, thought)
        shown = self._rows if thought is self._thought else 0
        self._thought, self._rows = thought, min(shown + NEW_ROWS, len(thought.reports))
        ui.stale |= self._rows < len(thought.reports)
        state = (thought, thought.latest, thought.done, colour, self._rows)
        self._memo.draw(ui, rect, state, lambda: self._fill(ui, rect, thought, colour, writer))
        return writer.pointed

    def _fill(
        self, ui: Ui, rect: Rect, thought: Thought, colour: Colour | None, writer: LineWriter
    ) -> None:
        room = card(ui, rect)
        draw_header(ui, cut_top(room, ui.px(HEADER_HEIGHT), ui.px(6)), thought, colour)
        draw_remarks(ui, room, thought)
        table_height = ui.px(ROW_HEIGHT) * (FEWEST_DEPTHS + 1)
        lines = thought.latest.finding.lines
        ranked = min(len(lines), room.height // ui.px(ROW_HEIGHT) - 1)
        if ranked > 1:
            rect = cut_top(room, ui.px(ROW_HEIGHT) * (ranked + 1), ui.px(8))
            _draw_plays(ui, rect, thought, lines[:ranked], writer)
        else:
            rows = min(2, max(room.height // ui.px(LINE_HEIGHT), 1))
            best = cut_top(room, rows * ui.px(LINE_HEIGHT), ui.px(8))
            writer.write(best, thought.latest.best.moves, Type.BODY, rows)
        if room.height >= table_height and thought.latest.depth:
            self._draw_depths(ui, room, thought, writer)

    def _draw_depths(self, ui: Ui, room: Rect, thought: Thought, writer: LineWriter) -> None:
        heads = _draw_heads(ui, room, DEPTH_COLUMNS)
        ui.text("Line", heads.midleft, Type.SMALL, ui.palette.muted)
        reports = thought.reports[::-1]
        for index, row in self._depths.visible(ui, room, len(reports), ui.px(ROW_HEIGHT)):
            if index >= self._rows:
                break
            report = reports[index]
            texts = (
                str(report.depth),
                thought.assess(report.best).text,
                wording.duration(report.seconds),
                wording.count(report.nodes),
                wording.speed(report),
            )
            _draw_cells(ui, row, DEPTH_COLUMNS, texts, strong=1)
            writer.write(row, report.best.moves)


def draw_header(
    ui: Ui, rect: Rect, thought: Thought, colour: Colour | None, name: str = ""
) -> None:
    report, muted = thought.latest, ui.palette.muted
    score = thought.assess(report.best).text if report.is_scored else "Book"
    width = max(ui.px(SCORE_WIDTH), ui.width_of(score, Type.TITLE))
    left = cut_left(rect, width, ui.px(12))
    ui.text(score, (left.left, left.top + ui.px(14)), Type.TITLE, colour)
    lower = rect.bottom - ui.px(9)
    if report.is_scored:
        ui.text(f"for {thought.game.side_names[0]}", (left.left, lower), Type.SMALL, muted)
    searched = f"{'by search, ' if report.finding.proved else ''}depth {report.depth}"
    figures = SOURCE_WORDS.get(report.finding.source, searched)
    if report.nodes:
        figures += f"  ·  {wording.count(report.nodes)} nodes  ·  {wording.speed(report)}"
    ui.text(figures, (rect.left, lower), Type.SMALL, muted, width=rect.width)
    upper = cut_top(rect, ui.px(30))
    state = "" if thought.done else "thinking"
    if report.finding.proved:
        state = thought.game.proved_text(report.best)
    cell = cut_right(upper, ui.width_of(state, Type.LABEL), ui.px(8))
    ui.text(state, cell.midleft, Type.LABEL, ui.palette.good)
    name = name or f"{thought.game.side_names[thought.mover]}: {thought.thinker}"
    ui.text(name, upper.midleft, Type.STRONG, width=upper.width)


def draw_remarks(ui: Ui, room: Rect, thought: Thought) -> None:
    """Cut a row off `room` for each, while that leaves room for the best line."""
    for topic, words in thought.game.remarks(thought.position, thought.latest.finding):
        if room.height >= ui.px(ROW_HEIGHT + LINE_HEIGHT):
            row = cut_top(room, ui.px(ROW_HEIGHT), ui.px(2))
            ui.text(topic, cut_left(row, ui.px(TOPIC_WIDTH)).midleft, Type.SMALL, ui.palette.muted)
            ui.text(words, row.midleft, Type.LABEL, width=row.width)


def _draw_plays(
    ui: Ui, room: Rect, thought: Thought, lines: Sequence[Line[Any]], writer: LineWriter
) -> None:
    best = max(lines, key=lambda line: line.score)  # A level puts its own choice first.
    heads = _draw_heads(ui, room, PLAY_COLUMNS)
    plays = [word.text for line in lines for word in thought.words(line.moves[:1])]
    play_width = min(max(ui.width_of(text, Type.LABEL) for text in ["Play", *plays]), heads.width)
    ui.text("Play", cut_left(heads, play_width, ui.px(14)).midleft, Type.SMALL, ui.palette.muted)
    if replies := [line.moves[1] for line in lines if len(line.moves) > 1]:
        words = "Best reply to a likely roll" if thought.game.is_roll(replies[0]) else "Best reply"
        ui.text(words, heads.midleft, Type.SMALL, ui.palette.muted, width=heads.width)
    for line in lines:
        row = cut_top(room, ui.px(ROW_HEIGHT))
        loss = "" if line is best else f"{best.score - line.score:.3f}"
        _draw_cells(ui, row, PLAY_COLUMNS, (thought.assess(line).text, loss), strong=0)
        writer.write(cut_left(row, play_width, ui.px(14)), line.moves[:1], Type.LABEL)
        writer.write(row, line.moves[:3], skip=1)


def _draw_heads(ui: Ui, room: Rect, columns: Columns) -> Rect:
    """Cut a row of headings off `room`, and return what is left of that row."""
    row = cut_top(room, ui.px(ROW_HEIGHT))
    ui.box(Rect(row.left, row.top - ui.px(3), row.width, ui.px(1)), ui.palette.border, 0)
    _draw_cells(ui, row, columns, [head for head, _ in columns])
    return row


def _draw_cells(
    ui: Ui, row: Rect, columns: Columns, texts: Sequence[str], strong: int | None = None
) -> None:
    """Cut the columns off `row`."""
    for index, ((_, width), text) in enumerate(zip(columns, texts, strict=True)):
        cell = cut_left(row, ui.px(width), ui.px(COLUMN_GAP))
        style, ink = (Type.LABEL, None) if index == strong else (Type.SMALL, ui.palette.muted)
        ui.text(text, cell.midright, style, ink, "midright")
    cut_left(row, ui.px(5))
