"""`open-lines`, line by line."""

import numpy as np

from engine.games.explanation import HUNDREDTHS, Explanation, Marks, Term
from engine.games.game import Side
from engine.games.tictactoe.game import FEATURES
from engine.games.tictactoe.position import Position
from engine.games.tictactoe.rules import LINE_SQUARES, LINES, count_line


def explain(position: Position, evaluation: str) -> Explanation:
    mover = position.mover
    counts = np.zeros((len(LINES), len(Side), len(FEATURES.names)), np.int64)
    for line, row in zip(LINES, counts, strict=True):
        count_line(line, position.marks[mover], position.marks[mover.other], row)
    terms = []
    for index, hundredths in enumerate(FEATURES.weights[evaluation]):
        weight = hundredths / HUNDREDTHS
        crosses, noughts = counts[:, mover, index], counts[:, mover.other, index]
        worths = (weight * (crosses - noughts)).tolist()
        marks: Marks = {
            line: worth for line, worth in zip(LINE_SQUARES, worths, strict=True) if worth
        }
        totals = int(crosses.sum()), int(noughts.sum())
        if weight:
            terms.append(Term(FEATURES.names[index], sum(worths), totals, weight, marks))
    legend = "Each stroke is a line that only one side can still complete."
    return Explanation(sum(term.worth for term in terms), tuple(terms), legend)
