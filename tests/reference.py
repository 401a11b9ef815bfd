"""Reference data and peer programs. A test that needs one that is absent is skipped."""

import json
import os
import shutil
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "shared" / "data"


def data_path(name):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"the reference data {name} is absent")
    return path


def data_rows(name):
    return [json.loads(line) for line in data_path(name).read_text().splitlines()]


def peer(name):
    # Debian keeps games in a folder that is not on every PATH.
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    if found is None:
        pytest.skip(f"{name} is not installed")
    return found
