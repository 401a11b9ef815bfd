"""`plyboard analyse`."""

import contextlib
from typing import Annotated

from typer import Option

from gameui.terminal import arguments as given
lazy from engine.play.aids import check_aids
lazy from engine.play.players import Player
lazy from engine.search.request import Limits, Options
lazy from engine.search.techniques import Technique, parse_techniques
lazy from gameui.terminal.analyst import Analyst
lazy from gameui.terminal.positions import answer_each


def analyse(
    game_name: given.GameName,
    position: given.PositionWords = None,
    positions: given.PositionsFile = None,
    depth: Annotated[int | None, Option(metavar="N", help="Stop after this many plies.")] = None,
    time: Annotated[float | None, Option(metavar="S", help="Stop after these seconds.")] = None,
    nodes: Annotated[int | None, Option(metavar="N", help="Stop after these positions.")] = None,
    threads: Annotated[int, Option(metavar="N", help="Threads to search with.")] = 1,
    lines: Annotated[int, Option(metavar="N", help="Show this many best moves.")] = 1,
    evaluation: Annotated[
        str | None, Option("--eval", metavar="NAME", help="One of the game's evaluations.")
    ] = None,
    only: Annotated[
        list[str] | None, Option(metavar="A,B", help="Use just these techniques; minimax is none.")
    ] = None,
    without: Annotated[
        list[str] | None, Option(metavar="A,B", help="Switch these techniques off.")
    ] = None,
    hash_megabytes: Annotated[
        int | None, Option("--hash", metavar="MB", help="The size of the hash table.")
    ] = None,
    cubeless: Annotated[
        bool, Option("--cubeless", help="Backgammon: leave the cube out of the equity.")
    ] = False,
    syzygy: Annotated[
        str, Option(metavar="FOLDER", help="Chess: a folder of Syzygy tables.", show_default=False)
    ] = "",
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
    dice: given.Dice = None,
    as_json: given.AsJson = False,
) -> None:
    """Search for the best move; with no limit, for one second."""
    game, setup = given.game_and_setup(game_name, rules, stones, dice)
    options = Options(
        evaluation=evaluation and evaluation.lower(),
        only=parse_techniques(_names(only)) if only else None,
        without=parse_techniques([*_names(without or []), Technique.BOOK]),
        lines=lines,
        threads=threads,
        hash_megabytes=Options().hash_megabytes if hash_megabytes is None else hash_megabytes,
        cubeless=cubeless,
    )
    player = Player(
        limits=Limits(depth, time, nodes), options=options, name="the search", syzygy=syzygy
    )
    player.check(game)
    check_aids(game, player)
    with contextlib.closing(Analyst(game, player, as_json)) as analyst:
        answer_each(analyst.answer, game, setup, position, positions, as_json)


def _names(lists: list[str]) -> list[str]:
    return [name for text in lists for name in text.replace("+", ",").split(",")]
