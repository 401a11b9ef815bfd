"""What a review finds: a grade for each choice, and a summary for each side."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean, harmonic_mean

from msgspec.structs import replace

from engine.games.game import AnyGame, Side
from engine.play.record import Evaluation, Ply, Record

LEAST_ACCURACY = 10.0
"""A floor for the harmonic mean, which one terrible move would otherwise pull to nothing."""


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


ERRORS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
"""In the order of a game's `grade_losses`."""
_NAGS = {Grade.INACCURACY: 6, Grade.MISTAKE: 2, Grade.BLUNDER: 4}
_VERDICT_NAGS = range(1, 7)


@dataclass(frozen=True, slots=True)
class Step:
    """The review of `record.plies[index]`, a move or a roll by `side`.

    `evaluation` and `chance`, from 0 to 1, are the first side's after it.
    `loss` and `luck` are in the game's `worth`, for `side`; only a roll has luck.
    `grade` is None where nothing was chosen. `better` is None if nothing was better; otherwise
    it is the line to have played, which is empty if that was to roll the dice.
    """

    index: int
    side: Side
    move: str
    evaluation: Evaluation
    chance: float
    grade: Grade | None = None
    loss: float = 0.0
    better: tuple[str, ...] | None = None
    luck: float | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """One side's play. `accuracy`, to 100, is None if it had no choice; `luck`, without dice."""

    accuracy: float | None
    mean_loss: float | None
    counts: Mapping[Grade, int]
    luck: float | None


@dataclass(frozen=True, slots=True)
class Review:
    """`steps` are in order, one for each ply but a resignation."""

    game: AnyGame
    record: Record
    steps: tuple[Step, ...]

    def summary(self, side: Side) -> Summary:
        own = [step for step in self.steps if step.side is side]
        losses = [step.loss for step in own if step.grade not in (None, Grade.FORCED)]
        return Summary(
            accuracy=accuracy(self.game, losses) if losses else None,
            mean_loss=fmean(losses) if losses else None,
            counts=Counter(step.grade for step in own if step.grade),
            luck=sum(step.luck or 0.0 for step in own) if self.game.has_dice else None,
        )

    def annotated(self) -> Record:
        """The record with each evaluation, and a mark and the better line at each error."""
        plies = list(self.record.plies)
        for step in self.steps:
            plies[step.index] = _annotated(plies[step.index], step)
        return replace(self.record, plies=tuple(plies))


def grade(game: AnyGame, loss: float) -> Grade:
    reached = [
        error for error, least in zip(ERRORS, game.grade_losses, strict=True) if loss >= least
    ]
    return reached[-1] if reached else Grade.GOOD if loss > 0 else Grade.BEST


def accuracy(game: AnyGame, losses: list[float]) -> float:
    """A move scores 100, halved for each blunder's worth that it loses.

    The harmonic mean is mixed in so that many easy moves do not hide a few bad ones.
    """
    scores = [100 * 0.5 ** (loss / game.grade_losses[-1]) for loss in losses]
    return (fmean(scores) + harmonic_mean([max(each, LEAST_ACCURACY) for each in scores])) / 2


def _annotated(ply: Ply, step: Step) -> Ply:
    """What an annotator has already said of the move stands."""
    ply = replace(ply, evaluation=step.evaluation)
    if step.grade not in _NAGS:
        return ply
    if not any(nag in _VERDICT_NAGS for nag in ply.nags):
        ply = replace(ply, nags=(_NAGS[step.grade], *ply.nags))
    if step.better and all(line[0].move != step.better[0] for line in ply.variations if line):
        ply = replace(ply, variations=(*ply.variations, tuple(map(Ply, step.better))))
    return ply
