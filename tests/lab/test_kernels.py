"""Compiling holds up the window, so the Lab leaves all of it to a child process."""

import subprocess
import sys

from tests.terminal.running import ROOT
from tests.window.conftest import compiled  # noqa: F401

SCRIPT = """if True:
    import gc
    from contextlib import closing
    from engine.games import GAME_NAMES, load_game
    from tests.lab.using import open_lab, settle
    from tests.window.driver import Driver
    with closing(Driver()) as app:
        for name in GAME_NAMES:
            open_lab(app, name)
            app.click("View: Why this score")
            for evaluation in load_game(name).evaluations:
                app.click("Evaluation: " + evaluation.replace("-", " ").capitalize())
                settle(app)
                assert app.screen.view.explanation
    from numba.core.registry import CPUDispatcher
    gc.unfreeze()
    kernels = [each for each in gc.get_objects() if isinstance(each, CPUDispatcher)]
    assert kernels and not [kernel for kernel in kernels if kernel.stats.cache_misses]
"""


def test_the_window_compiles_nothing_for_a_tree_or_an_explanation(compiled):  # noqa: F811
    subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, check=True)
