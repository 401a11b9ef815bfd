"""The arguments and options that several commands share."""

from typing import Annotated

from typer import Argument, Option

lazy from engine.games import load_game
lazy from engine.games.game import AnyGame, Setup

GameName = Annotated[str, Argument(metavar="GAME", help="tictactoe, mancala, chess or backgammon.")]
PositionWords = Annotated[
    list[str] | None, Argument(metavar="[POSITION]", help="The position; the start by default.")
]
PositionsFile = Annotated[
    str | None, Option(metavar="FILE", help="Read one position a line; - is standard input.")
]
Rules = Annotated[
    str, Option(metavar="NAME", help="standard, empty-capture (mancala) or chess960 (chess).")
]
Stones = Annotated[int | None, Option(metavar="N", help="Mancala: stones a pit at the start.")]
Dice = Annotated[str | None, Option(metavar="ROLL", help="Backgammon: the roll, such as 31.")]
ClockText = Annotated[
    str | None, Option(metavar="S+I", help="Seconds a game and increment, such as 10+0.1.")
]
AsJson = Annotated[bool, Option("--json", help="Write one JSON object a line.")]

STANDARD_RULES = "standard"


def game_and_setup(
    name: str, rules: str, stones: int | None, dice: str | None = None, seed: int | None = None
) -> tuple[AnyGame, Setup]:
    """Raises InputError if the game has no such rules, stones or dice."""
    game, setup = load_game(name.lower()), Setup(rules.lower(), stones, dice, seed)
    game.position(None, setup)
    return game, setup
