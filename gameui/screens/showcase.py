"""How each game introduces itself. One that has no entry shows its start, with no words."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.games import load_game
from engine.play.record import Ply, replay_line
from gameui.boards.view import Scene


@dataclass(frozen=True, slots=True)
class Showcase:
    words: str = ""
    moves: tuple[str, ...] = ()


SHOWCASES = {
    "tictactoe": Showcase("Small enough to search to the end.", ("b2", "a3", "c3", "a1", "a2")),
    "mancala": Showcase("Sow, capture and fill your store.", ("3", "6", "2", "1")),
    "chess": Showcase(
        "Standard rules or Chess960.", ("e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "c3", "Nf6")
    ),
    "backgammon": Showcase("A race of skill and dice.", ("31", "8/5 6/5", "64")),
}


def showcase(name: str) -> Showcase:
    return SHOWCASES.get(name, Showcase())


@cache
def showcase_scene(name: str) -> Scene[Any, Any]:
    game = load_game(name)
    return Scene(replay_line(game, game.position(), map(Ply, showcase(name).moves)).positions[-1])
