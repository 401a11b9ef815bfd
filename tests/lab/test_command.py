"""`plyboard train --method samuel`."""

import json

import pytest

from engine.errors import InputError
from engine.games import load_game
from engine.play.players import parse_player
from gameui.terminal.train import train


def test_it_prints_a_player_that_plays_with_what_was_learned(capsys):
    train("tictactoe", method="samuel", minutes=0.005, as_json=True)
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    player = parse_player(last["player"])
    player.check(load_game("tictactoe"))
    assert any(player.options.weights)
    assert [each / 100 for each in player.options.weights] == list(last["weights"].values())


@pytest.mark.parametrize(
    ("game", "more", "cause"),
    [("backgammon", {}, "no linear evaluation"), ("chess", {"threads": 2}, "takes no")],
)
def test_what_the_method_cannot_do_is_refused(game, more, cause):
    with pytest.raises(InputError, match=cause):
        train(game, method="samuel", **more)
