"""How each game introduces itself. One that has no entry shows its start, with no words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from engine.games import load_game
from engine.play.record import Ply, replay_line
from gameui.boards.view import Scene


@dataclass(frozen=True, slots=True)
class Showcase:
    """`moves` lead to its picture. `notes` explain its rule sets and evaluations, by name.

    `unit` is that of its scores.
    """

    words: str = ""
    moves: tuple[str, ...] = ()
    notes: Mapping[str, str] = field(default_factory=dict)
    unit: str = ""


SHOWCASES = {
    "tictactoe": Showcase(
        "Small enough to solve.",
        ("b2", "a3", "c3", "a1", "a2"),
        {
            "standard": "Three in a row wins. X moves first.",
            "open-lines": "It counts the lines still open to each side.",
        },
        "open lines",
    ),
    "mancala": Showcase(
        "Sow, capture, fill your store.",
        ("3", "6", "2", "1"),
        {
            "standard": "A last stone in an empty pit of yours captures any stones opposite.",
            "empty-capture": "A last stone in an empty pit of yours always goes to your store.",
            "learned": "It uses weights that it learned from its own games.",
            "stores": "It counts the stones in the two stores.",
        },
        "stones",
    ),
    "chess": Showcase(
        "Standard rules or Chess960.",
        ("e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "c3", "Nf6"),
        {
            "standard": "Threefold repetition and the fifty-move rule draw without a claim.",
            "chess960": "The back rank is shuffled when the game starts.",
            "classical": "It weighs the pieces and where they stand.",
            "network": "It asks a network trained on its own games.",
            "shannon": "It weighs material, weak pawns and mobility.",
            "material": "It counts material alone.",
        },
        "pawns",
    ),
    "backgammon": Showcase(
        "A race of skill and dice.",
        ("31", "8/5 6/5", "64"),
        {
            "standard": "One game, without the doubling cube.",
            "money": "One game, with the doubling cube.",
            "match": "Games with the cube and the Crawford rule, until a side has so many points.",
            "simple": "It weighs the race, blots and points.",
            "network": "It asks a network that learned by playing itself.",
        },
        "of equity",
    ),
}


def note(game_name: str, name: str) -> str:
    """What a rule set or an evaluation is. A number at the end of its name makes no difference."""
    return showcase(game_name).notes.get(re.sub(r"-\d+$", "", name), "")


def showcase(name: str) -> Showcase:
    return SHOWCASES.get(name, Showcase())


@cache
def showcase_scene(name: str) -> Scene[Any, Any]:
    game = load_game(name)
    return Scene(replay_line(game, game.position(), map(Ply, showcase(name).moves)).positions[-1])
