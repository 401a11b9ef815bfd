"""Keeps every test away from the screen, the speakers and the user's own games."""

import os
import sys

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PLYBOARD_TABLES"] = "off"


@pytest.fixture(autouse=True)
def plyboard_home(tmp_path_factory, monkeypatch):
    """An empty data folder, for child processes too. Compiled kernels stay shared."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PLYBOARD_HOME", str(home))
    return home


@pytest.fixture(autouse=True)
def no_system_dialog(monkeypatch):
    """A file's name is then asked for in the window."""
    monkeypatch.setitem(sys.modules, "crossfiledialog", None)


@pytest.fixture
def table_folder(tmp_path, monkeypatch):
    """An empty folder for endgame tables. Without this, no test reads or builds any."""
    monkeypatch.setenv("PLYBOARD_TABLES", str(tmp_path / "tables"))
    return tmp_path / "tables"
