"""Compiled code in fresh processes: loaded from the cache, and with bounds checking on."""

import os
import subprocess
import sys
from pathlib import Path

from engine.games import GAME_NAMES
from tests.search import extremes

ROOT = Path(__file__).parents[2]


def run_extremes(**environment):
    command = [sys.executable, "-m", "tests.search.extremes"]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_every_search_runs_the_same_from_the_cache_and_compiles_nothing():
    here = extremes.search_all()
    lines = run_extremes(NUMBA_DEBUG_CACHE="1")
    assert [line for line in lines if line.startswith(GAME_NAMES)] == here
    assert any("data loaded" in line for line in lines)
    assert not any("data saved" in line for line in lines)


def test_extreme_positions_stay_within_every_buffer():
    assert run_extremes(NUMBA_BOUNDSCHECK="1") == extremes.search_all()
