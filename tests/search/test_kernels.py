"""Compiled code in fresh processes: loaded from the cache, and with bounds checking on."""

import os
import subprocess
import sys
from pathlib import Path

from tests.search import extremes

ROOT = Path(__file__).parents[2]
COUNTING_COMPILES = """
from numba.core.event import install_recorder
from tests.search.extremes import search_all
with install_recorder("numba:compile") as compiles:
    print(*search_all(), len(compiles.buffer), sep="\\n")
"""
WITH_AN_OVERRUN = """
import pytest
from tests.search.extremes import overrun, search_all
pytest.raises(IndexError, overrun)
print(*search_all(), sep="\\n")
"""


def run_script(script, **environment):
    command = [sys.executable, "-c", script]
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_every_search_runs_the_same_from_the_cache_and_compiles_nothing():
    here = extremes.search_all()
    assert run_script(COUNTING_COMPILES) == [*here, "0"]


def test_extreme_positions_stay_within_every_buffer():
    assert run_script(WITH_AN_OVERRUN, NUMBA_BOUNDSCHECK="1") == extremes.search_all()
