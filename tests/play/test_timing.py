import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.play.timing import TimeLeft, move_limits
from engine.search.request import Limits


@settings(derandomize=True, deadline=None)
@given(st.floats(0, 1e5), st.floats(0, 1e3), st.none() | st.integers(1, 100), st.floats(0, 1))
def test_a_move_leaves_a_reserve(left, increment, moves_to_go, overhead):
    limits = move_limits(Limits(), TimeLeft(left, 1, increment, moves_to_go), overhead)
    assert limits.target_seconds <= limits.seconds <= max(0.001, left - overhead - 0.03)


@pytest.mark.parametrize(("left", "increment"), [(1, 0.01), (10, 0.1), (180, 2)])
def test_a_long_game_of_slow_moves_does_not_lose_on_time(left, increment):
    for _ in range(500):
        left -= move_limits(Limits(), TimeLeft(left, 1, increment)).seconds + 0.005
        assert left > 0.03
        left += increment


def test_the_last_move_before_a_refill_gets_more_time():
    usual, last = (move_limits(Limits(), TimeLeft(60, 60, 0, moves)) for moves in (None, 1))
    assert 1 < usual.target_seconds < 4 < 30 < last.target_seconds


def test_a_players_own_limits_still_hold():
    limits = move_limits(Limits(depth=3, seconds=0.5), TimeLeft(600, 600))
    assert (limits.depth, limits.seconds) == (3, 0.5)
    assert move_limits(Limits(depth=3), None) == Limits(depth=3)
    assert move_limits(Limits(), None) == Limits(seconds=1)
