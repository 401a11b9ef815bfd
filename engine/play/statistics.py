"""Elo with its error, and the sequential test, from pairs of games.

The two games of a pair share their opening or dice, so they are not independent. Each pair
is one sample, whose score is 0, 1/4, 1/2, 3/4 or 1.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import NormalDist

from engine.errors import InputError

Samples = Mapping[float, int]
"""How many times each value came."""

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
_RISK = 0.05
_Z = NormalDist().inv_cdf(1 - _RISK / 2)
_ELO_PER_DECADE = 400
_MAX_SPRT_ELO = 1000
_UNSEEN_WEIGHT = 1e-3  # A score that has not come yet must still be possible.
_BISECTIONS = 60


def elo(score: float) -> float | None:
    """The difference in rating that expects this share of the points; None if it is infinite."""
    return _ELO_PER_DECADE * math.log10(score / (1 - score)) if 0 < score < 1 else None


def expected_score(difference: float) -> float:
    return 1 / (1 + math.pow(10, -difference / _ELO_PER_DECADE))


def mean(samples: Samples) -> float:
    return sum(value * count for value, count in samples.items()) / sum(samples.values())


def margin(samples: Samples) -> float:
    """Half the width of the 95% interval of the mean."""
    total, centre = sum(samples.values()), mean(samples)
    if max(samples.values()) == total:
        # No spread is no certainty: a share of the samples could still differ, unseen so far.
        return (1 - math.pow(_RISK, 1 / total)) / 2
    variance = sum(count * (value - centre) ** 2 for value, count in samples.items()) / total
    return _Z * math.sqrt(variance / total)


def elo_error(pairs: Samples) -> float | None:
    """Half the width of the 95% interval of the Elo; None if it is infinite."""
    if not sum(pairs.values()):
        return None
    low, high = elo(mean(pairs) - margin(pairs)), elo(mean(pairs) + margin(pairs))
    return None if low is None or high is None else (high - low) / 2


@dataclass(frozen=True, slots=True)
class Sprt:
    """Tests H0, a difference of `elo0`, against H1, one of `elo1`.

    `alpha` is the chance of accepting H1 when H0 is true, and `beta` the reverse.
    """

    elo0: float
    elo1: float
    alpha: float = _RISK
    beta: float = _RISK

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def ratio(self, pairs: Samples) -> float:
        """The log of how much likelier the pairs are under H1 than under H0."""
        if not sum(pairs.values()):
            return 0.0
        weights = {score: pairs.get(score) or _UNSEEN_WEIGHT for score in PAIR_SCORES}
        under_h0, under_h1 = (_fit(weights, expected_score(e)) for e in (self.elo0, self.elo1))
        return under_h1 - under_h0

    def verdict(self, pairs: Samples) -> str | None:
        """The hypothesis to accept, "H0" or "H1"; None while more games are needed."""
        ratio, (lower, upper) = self.ratio(pairs), self.bounds
        return "H0" if ratio <= lower else "H1" if ratio >= upper else None


def parse_sprt(text: str) -> Sprt:
    """Read `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`."""
    try:
        numbers = [float(part) for part in text.split(",")]
    except ValueError:
        numbers = []
    if len(numbers) not in (2, 4):
        raise InputError(f"an SPRT is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,5, not {text!r}")
    sprt = Sprt(*numbers)
    if not -_MAX_SPRT_ELO <= sprt.elo0 < sprt.elo1 <= _MAX_SPRT_ELO:
        raise InputError(f"an SPRT needs ELO0 below ELO1, both within {_MAX_SPRT_ELO} of 0")
    if not (0 < sprt.alpha < 0.5 and 0 < sprt.beta < 0.5):
        raise InputError("an SPRT's ALPHA and BETA lie between 0 and 0.5")
    return sprt


def _fit(weights: Mapping[float, float], centre: float) -> float:
    """The greatest log-likelihood, less a constant, of any distribution with this mean.

    That distribution is the observed one, with each score's share divided by
    `1 + tilt * (score - centre)`, for the one tilt that makes the shares sum to 1.
    """
    offsets = [(score - centre, weight) for score, weight in weights.items()]
    low, high, tilt = -1 / (1 - centre), 1 / centre, 0.0
    for _ in range(_BISECTIONS):
        tilt = (low + high) / 2
        if sum(weight * offset / (1 + tilt * offset) for offset, weight in offsets) > 0:
            low = tilt
        else:
            high = tilt
    return -sum(weight * math.log1p(tilt * offset) for offset, weight in offsets)
