"""`plyboard rollout`: score the best plays by playing on from them."""

from itertools import islice
from typing import Annotated, Any

from typer import Option

from engine.errors import InputError
from gameui.terminal import arguments as given
from gameui.terminal.display import progress_bar
from gameui.terminal.output import print_json
from gameui.terminal.upkeep import wait_for_compile
lazy from engine.games.game import AnyGame
lazy from engine.search.deepening import think
lazy from engine.search.report import Rollout
lazy from engine.search.request import Limits, Options, Request
lazy from gameui.terminal.positions import answer_each

_MAX_GAMES = 10_000_000
_CANDIDATE_DEPTH = 2


def rollout(
    game_name: given.GameName,
    position: given.PositionWords = None,
    positions: given.PositionsFile = None,
    games: Annotated[int, Option(metavar="N", help="Games to play for each play.")] = 360,
    lines: Annotated[int, Option(metavar="N", help="Take this many best plays.")] = 3,
    move: Annotated[
        list[str] | None, Option(metavar="PLAY", help="Or take this play; may be repeated.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", min=0, help="Fixes the dice.")] = 0,
    rules: given.Rules = given.STANDARD_RULES,
    dice: given.Dice = None,
    as_json: given.AsJson = False,
) -> None:
    """Play a position out many times, and give its cubeless equity with an error bar."""
    game, setup = given.game_and_setup(game_name, rules, None, dice)
    if not 2 <= games <= _MAX_GAMES:
        raise InputError(f"games must be from 2 to {_MAX_GAMES:,}, not {games}")

    def answer(start: Any) -> None:
        named = [game.parse_move(start, text) for text in move or ()]
        if not set(named) <= set(game.legal_moves(start)) or (named and game.may_roll(start)):
            raise InputError("--move names a play of the dice; give them with --dice")
        rounds = game.roll_out(start, named or _best_plays(game, start, lines), seed)
        with progress_bar() as show:
            for results in islice(rounds, games):
                show("Games", results[0].games, games)
        _report(game, start, sorted(results, key=lambda each: -each.line.score), as_json)

    answer_each(answer, game, setup, position, positions, as_json)


def _best_plays(game: AnyGame, position: Any, count: int) -> list[Any]:
    options = Options(lines=count, cubeless=True)
    if not game.has_dice or game.may_roll(position):
        return []
    wait_for_compile(game)
    report = think(game.searcher(), Request((position,), Limits(_CANDIDATE_DEPTH), options))
    return [line.moves[0] for line in report.finding.lines if line.moves]


def _report(game: AnyGame, position: Any, results: list[Rollout[Any]], as_json: bool) -> None:
    texts = [next(iter(game.line_texts(position, each.line.moves)), None) for each in results]
    if as_json:
        lines = [
            {"move": text, "score": r.line.score, "error": r.error, "chances": r.line.chances}
            for text, r in zip(texts, results, strict=True)
        ]
        print_json({"position": game.encode(position), "games": results[0].games, "lines": lines})
        return
    print(f"{game.encode(position)}, {results[0].games:,} games each")
    for text, each in zip(texts, results, strict=True):
        wins = f"wins {game.winning_chance(each.line):.1%}"
        print(f"{game.score_text(each.line)} ± {each.error:.3f}", wins, text or "", sep="   ")
