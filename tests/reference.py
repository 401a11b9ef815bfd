"""Reference data and peer programs. A test that needs one that is absent is skipped."""

import json
from pathlib import Path

import pytest

from engine.play.outside import find_program

DATA = Path(__file__).parents[2] / "shared" / "data"


def data_path(name):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"the reference data {name} is absent")
    return path


def data_rows(name):
    return [json.loads(line) for line in data_path(name).read_text().splitlines()]


def peer(name):
    found = find_program(name)
    if found is None:
        pytest.skip(f"{name} is not installed")
    return found[0]
