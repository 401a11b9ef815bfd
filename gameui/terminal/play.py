"""`plyboard play` and `plyboard open`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gameui.terminal import arguments as given
lazy from engine.play.clock import parse_time_control
lazy from engine.play.players import parse_player
lazy from engine.play.seating import new_seed, seated_record
lazy from gameui.app import run
lazy from saves.disk import explained


def play(
    game_name: given.GameName,
    first: Annotated[str, Option(metavar="PLAYER", help="X, South or White.")] = "human",
    second: Annotated[str, Option(metavar="PLAYER", help="The other side.")] = "engine",
    position: Annotated[str | None, Option(metavar="TEXT", help="Start from here.")] = None,
    clock: given.ClockText = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Fixes the dice, and the Chess960 start.")
    ] = None,
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
    dice: given.Dice = None,
    strict: Annotated[bool, Option("--strict", help="No hints, take-backs or evaluation.")] = False,
) -> None:
    """Open the window in a new game.

    A player is human, random, engine, level=3, or settings such as depth=4,time=0.5.
    """
    seed = new_seed() if seed is None else seed
    game, setup = given.game_and_setup(game_name, rules, stones, dice, seed)
    record = seated_record(
        game,
        game.position(position, setup),
        setup,
        (parse_player(first), parse_player(second)),
        time_control=None if clock is None else parse_time_control(clock),
        dice_seed=seed,
        strict=strict,
    )

    run(record)


def open_file(file: Annotated[Path, Argument(help="PGN, a backgammon match or JSON.")]) -> None:
    """Add a file's games to the library, and open the window on the first."""
    with explained("read", file):
        file.open("rb").close()
    run(file)
