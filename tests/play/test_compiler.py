"""The compile itself is slow, so a held lock stands in for it: a child waits there alike."""

import contextlib
import subprocess
import sys
import threading

import psutil
import pytest
from filelock import FileLock

from engine.cache import kernel_folder, write_checked
from engine.play.compiler import Compiler, is_compiled
from tests.terminal.running import ROOT, eventually, is_running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")


@pytest.fixture
def cold_cache(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path))
        kernel_folder.cache_clear()
        yield kernel_folder()
    kernel_folder.cache_clear()


def test_the_chosen_game_goes_first_and_no_two_compile_at_once(cold_cache):
    news = threading.Event()
    with FileLock(cold_cache / "compile.lock"):
        compiler = Compiler(news.set, ["tictactoe", "mancala"])
        compiler.prefer("mancala")
        assert not compiler.wait("mancala", 1)
        assert (compiler.progress.game, compiler.progress.done) == ("mancala", 0)
        write_checked(cold_cache / "mancala.ready", b"")  # As the holder of the lock would.
    with contextlib.closing(compiler):
        assert news.wait(60)
        assert (compiler.is_ready("mancala"), compiler.is_ready("tictactoe")) == (True, False)
        assert (compiler.progress.game, compiler.progress.done) == ("tictactoe", 1)
    assert not is_compiled("tictactoe")


def test_the_child_dies_with_a_parent_that_is_killed(cold_cache):
    script = "from engine.play.compiler import Compiler; Compiler(games=['chess']).wait('chess')"
    with FileLock(cold_cache / "compile.lock"):
        parent = psutil.Popen([sys.executable, "-c", script], cwd=ROOT)
        eventually(lambda: any(child.num_threads() > 1 for child in parent.children()))
        children = parent.children()
        parent.kill()
        parent.wait()
        eventually(lambda: not any(map(is_running, children)))


def test_a_game_whose_machine_code_is_damaged_is_left_to_the_child_again(cold_cache):
    write_checked(cold_cache / "search.kernel", b"machine code")
    write_checked(cold_cache / "mancala.ready", b"search.kernel")
    assert is_compiled("mancala")
    (cold_cache / "search.kernel").write_bytes(b"machine")
    assert not is_compiled("mancala")


def test_a_cache_that_cannot_be_written_gives_a_notice_and_nothing_to_wait_for(cold_cache):
    cold_cache.parents[1].write_text("in the way")
    with contextlib.closing(Compiler()) as compiler:
        assert f"cannot write to {cold_cache.parents[1]}" in compiler.notice
        assert compiler.progress is None


def test_after_the_childs_work_a_search_compiles_nothing():
    script = """if True:
        import sys
        from engine.play.compiler import Compiler, is_compiled
        Compiler(games=["mancala"]).wait("mancala")
        assert is_compiled("mancala") and "numba" not in sys.modules
        from gameui.terminal.commands import run
        assert run(["analyse", "mancala", "--depth", "6", "--lines", "2"]) == 0
        from numba.core.registry import CPUDispatcher
        import gc
        gc.unfreeze()
        kernels = [each for each in gc.get_objects() if isinstance(each, CPUDispatcher)]
        assert kernels and not any(kernel.stats.cache_misses for kernel in kernels)
    """
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
