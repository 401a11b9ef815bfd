"""Keeps every test away from the screen, the speakers and the user's own games."""

import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def plyboard_home(tmp_path_factory, monkeypatch):
    """An empty data folder, for child processes too. Compiled kernels stay shared."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PLYBOARD_HOME", str(home))
    return home
