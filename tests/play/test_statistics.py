import math
import random
from collections import Counter

import pytest
from pytest import approx

from engine.errors import InputError
from engine.games.game import Outcome, Side
from engine.play.job import Fault
from engine.play.score import Score
from engine.play.statistics import PAIR_SCORES, Sprt, elo, elo_error, parse_sprt

WHITE, BLACK, DRAW = Outcome(Side.FIRST, ""), Outcome(Side.SECOND, ""), Outcome(None, "")


def pairs(*counts):
    return dict(zip(PAIR_SCORES, counts, strict=True))


def score_of(*outcomes):
    score = Score()
    for number, outcome in enumerate(outcomes):
        score.add(number, outcome)
    return score


def test_elo_is_400_points_for_odds_of_ten_to_one():
    assert [elo(10 / 11), elo(0.5), elo(0.25)] == approx([400, 0, -190.849], abs=1e-3)
    assert elo(0) is elo(1) is None


def test_the_interval_of_a_worked_example():
    # 100 pairs: mean 0.55, mean square 0.3625, so variance 0.06 and standard error 0.024495.
    # 1.96 of those give 0.50199 to 0.59801, which is 1.38 to 69.00 Elo.
    assert elo_error(pairs(5, 15, 45, 25, 10)) == approx(33.81, abs=0.01)
    # 100 pairs: mean 0.5, variance 0.05, so 0.5 ± 0.043826, which is ±30.53 Elo.
    assert elo_error(pairs(5, 20, 50, 20, 5)) == approx(30.53, abs=0.01)


def test_the_interval_holds_the_true_value_19_times_in_20():
    chance, weights = random.Random(1), (5, 15, 45, 25, 10)
    truth, held = elo(0.55), 0
    for _ in range(2000):
        sample = Counter(chance.choices(PAIR_SCORES, weights, k=100))
        estimate = elo(sum(score * count for score, count in sample.items()) / 100)
        held += abs(estimate - truth) <= elo_error(sample)
    assert held / 2000 == approx(0.95, abs=0.015)


def test_a_few_equal_pairs_do_not_claim_certainty():
    assert elo_error(pairs(0, 0, 2, 0, 0)) > 300 > 20 > elo_error(pairs(0, 0, 100, 0, 0)) > 0
    assert elo_error(pairs(0, 0, 0, 0, 0)) is elo_error(pairs(0, 0, 0, 0, 9)) is None


def test_with_only_two_results_the_ratio_is_that_of_a_coin():
    heads = 10 ** (20 / 400) / (1 + 10 ** (20 / 400))
    coin = 600 * math.log(heads / 0.5) + 400 * math.log((1 - heads) / 0.5)
    assert Sprt(0, 20).ratio(pairs(400, 0, 0, 0, 600)) == approx(coin, abs=1e-3)


def test_for_many_pairs_the_ratio_is_that_of_a_normal_distribution():
    # 10,000 pairs: mean 0.505, variance 0.049975; 5 Elo is a score of 0.507195.
    normal = 10_000 * 0.007195 * (2 * 0.505 - 1.007195) / (2 * 0.049975)
    assert Sprt(0, 5).ratio(pairs(500, 1900, 5000, 2100, 500)) == approx(normal, rel=0.01)
    assert Sprt(0, 5).bounds == approx((-math.log(19), math.log(19)))


@pytest.mark.parametrize(
    ("weights", "wrong"), [((1, 4, 6, 4, 1), "H1"), ((1, 8, 24, 32, 16), "H0")]
)
def test_the_sequential_test_is_rarely_wrong(weights, wrong):
    # Two games that are each won with a chance of 1/2, or of 2/3, which is 120 Elo.
    chance, sprt, verdicts = random.Random(2), Sprt(0, 120), []
    for _ in range(150):
        sample = Counter()
        while (verdict := sprt.verdict(sample)) is None:
            sample.update(chance.choices(PAIR_SCORES, weights))
        verdicts.append(verdict)
    assert verdicts.count(wrong) <= 0.08 * len(verdicts)


@pytest.mark.parametrize("text", ["", "5", "5,0", "a,b", "0,5,0.1", "0,5,0,0", "nan,1", "0,inf"])
def test_a_bad_sprt_is_refused(text):
    with pytest.raises(InputError, match="SPRT"):
        parse_sprt(text)


def test_the_first_player_has_the_second_side_in_every_other_game():
    score = score_of(WHITE, BLACK, WHITE, WHITE, DRAW, WHITE, WHITE)
    assert (score.wins, score.draws, score.losses) == (4, 1, 2)
    assert score.pairs == {1.0: 1, 0.5: 1, 0.25: 1}
    assert score.elo == approx(400 * math.log10(4.5 / 2.5))


def test_games_are_paired_by_number_whenever_they_end():
    score = Score()
    score.add(3, WHITE, Fault.CRASH)
    score.add(0, Outcome(Side.FIRST, "", points=2))
    score.add(2, BLACK)
    score.add(1, Outcome(Side.SECOND, "", points=4))
    assert (score.pairs, score.faults) == ({0.0: 1, 1.0: 1}, {Fault.CRASH: 1})
    assert score.points_per_game == 1  # The pairs are worth 3 and -1 a game.
    assert score.points_error == approx(1.96 * 2 / math.sqrt(2), abs=1e-3)
