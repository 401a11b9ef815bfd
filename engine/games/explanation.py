"""An evaluation taken apart, and the features that a game offers for learning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

HUNDREDTHS = 100
_ROUNDING = 1e-4

Marks = Mapping[tuple[int, ...], float]


@dataclass(frozen=True, slots=True)
class Features:
    """What a game's linear evaluations count for each side.

    `weights` has a row for each such evaluation, in hundredths of `unit` (a line, a stone, a
    pawn), which is `unit_score` of the game's score. Learned weights take the place of those of
    the `learner` evaluation: they are found by searches of `depth` plies, with a win counting
    as `win` units.
    """

    names: tuple[str, ...]
    weights: Mapping[str, tuple[int, ...]]
    learner: str
    unit: str
    depth: int
    win: int
    unit_score: int = 1


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a score. `worth` is for the first side, in the game's unit.

    `counts` has how much of it each side has, and `weight` the worth of one, where there is one
    weight. `marks` gives a worth to each place on the board, or run of places, that has a part
    in it; a game's board view knows where its places are. A term with many weights is the sum
    of its `parts`, which have one each.
    """

    name: str
    worth: float
    counts: tuple[float, float] | None = None
    weight: float | None = None
    marks: Marks = field(default_factory=dict)
    parts: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """The terms add up to `score`, which is for the first side. `legend` explains the marks."""

    score: float
    terms: tuple[Term, ...]
    legend: str


def completed(score: float, terms: Sequence[Term], rest: str, legend: str) -> Explanation:
    """The explanation in which one more term, called `rest`, holds whatever the others leave."""
    left = score - sum(term.worth for term in terms)
    extra = [Term(rest, left)] if abs(left) > _ROUNDING else []
    return Explanation(score, (*terms, *extra), legend)
