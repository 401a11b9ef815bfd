"""The cache of machine code, damaged and unwritable."""

import numpy as np
import pytest

from engine.compiled import kernel
from tests.tables.test_store import DAMAGE


def first_doubled(numbers):
    return 2 * numbers[0]


def compiles(numbers=(21,)):
    """Whether a kernel that is new, as in a new process, has to compile."""
    fresh = kernel(first_doubled)
    assert fresh(np.array(numbers)) == 2 * numbers[0]
    return bool(fresh.stats.cache_misses)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.compiled.kernel_folder", lambda: tmp_path / "kernels")
    return tmp_path / "kernels"


def test_each_version_of_a_kernel_is_compiled_once(folder):
    assert [compiles(numbers) for numbers in [(21,), (0.25,)] * 2] == [True, True, False, False]


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_machine_code_is_never_run_and_is_made_again(folder, damage):
    compiles()
    (path,) = folder.iterdir()
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_without_a_folder_a_kernel_runs_and_is_stored_nowhere_else(folder):
    folder.write_text("in the way")
    assert [compiles(), compiles()] == [True, True]
