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


def test_the_example_of_our_json_comes_in_and_goes_out_unchanged(tmp_path):
    page = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```json\n(.*\n)```", page)
    (tmp_path / "in.json").write_text(example)
    assert plyboard("import", tmp_path / "in.json").status == 0
    assert plyboard("export", 1, tmp_path / "out.json").status == 0
    assert (tmp_path / "out.json").read_text() == example


def test_the_page_has_examples():
    assert {command.split()[0] for command in EXAMPLES} >= {"analyse", "moves", "perft", "match"}
