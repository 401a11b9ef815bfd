import subprocess
import sys

TWO_FIRST_CALLS_AT_ONCE = """
from concurrent.futures import ThreadPoolExecutor
from numba.core.caching import NullCache
from engine.compiled import kernel, new
from engine.games.backgammon.stack import BoardStack
from tests.backgammon.test_threads import sign_of_first

compiled = kernel(sign_of_first)
compiled._cache = NullCache()
with ThreadPoolExecutor(2) as pool:
    assert list(pool.map(compiled, [new(BoardStack), new(BoardStack)])) == [1, 1]
"""


def sign_of_first(stack):
    return stack.slot_sign(0)


def test_two_threads_may_start_a_process_s_first_compile():
    subprocess.run([sys.executable, "-c", TWO_FIRST_CALLS_AT_ONCE], check=True)
