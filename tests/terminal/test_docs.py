"""Runs each `$ plyboard` example. The lines under one are parts of what it prints."""

import re
import shlex

import pytest

from tests.terminal.running import ROOT, plyboard

PAGE = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"^\$ plyboard (.*)\n((?:[^$`].*\n)*)", PAGE, re.MULTILINE))


@pytest.mark.parametrize("command", EXAMPLES)
def test_an_example_prints_what_the_page_says(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = plyboard(*shlex.split(command))
    assert (ran.status, ran.err) == (0, "")
    assert all(part in ran.out for part in EXAMPLES[command].splitlines())


def test_the_page_has_examples():
    assert {command.split()[0] for command in EXAMPLES} >= {"analyse", "moves", "perft", "match"}
