import json

import pytest

from engine.errors import InputError
from engine.games.backgammon.game import GAME
from engine.learning.checkpoint import load_checkpoint
from gameui.terminal.commands import run


def answer(capsys, *arguments):
    assert run([*arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_training_goes_on_from_the_shipped_weights_and_then_from_its_own(capsys, tmp_path):
    command = ["train", "backgammon", "--minutes", "0.001", "--out", str(tmp_path / "mine.npz")]
    shipped = load_checkpoint(GAME.trainer().shipped, "backgammon").effort
    first = answer(capsys, *command, "--start", "shipped")
    second = answer(capsys, *command)
    assert shipped.games < first["games"] < second["games"]
    assert shipped.core_seconds < first["core_seconds"]
    assert load_checkpoint(tmp_path / "mine.npz", "backgammon").effort.games == second["games"]


def test_rollout_ranks_the_named_plays(capsys):
    plays = ["--move", "6/3 6/5", "--move", "8/5 6/5"]
    result = answer(capsys, "rollout", "backgammon", "--dice", "31", "--games", "20", *plays)
    assert [line["move"] for line in result["lines"]] == ["8/5 6/5", "6/5 6/3"]
    assert all(0 < line["error"] < 0.3 for line in result["lines"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("train tictactoe", "no weights"),
        ("train backgammon --minutes 0", "minutes"),
        ("train backgammon --threads 0", "threads"),
        ("train backgammon --start absent.npz", "cannot read absent.npz"),
        ("rollout tictactoe", "no dice"),
        ("rollout backgammon", "before the opening roll"),
        ("rollout backgammon --dice 31 --games 1", "games"),
        ("rollout backgammon 4HPwATDgc/ABMA --move 31", "--dice"),
    ],
)
def test_a_mistake_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(arguments.split())
