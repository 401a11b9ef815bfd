"""`plyboard moves`."""

from typing import Any

from gameui.terminal import arguments as given
from gameui.terminal.output import print_json
lazy from gameui.terminal.positions import answer_each, why_no_move


def moves(
    game_name: given.GameName,
    position: given.PositionWords = None,
    positions: given.PositionsFile = None,
    rules: given.Rules = given.STANDARD_RULES,
    stones: given.Stones = None,
    dice: given.Dice = None,
    as_json: given.AsJson = False,
) -> None:
    """List the legal moves, each with the position after it."""
    game, setup = given.game_and_setup(game_name, rules, stones, dice)

    def answer(start: Any) -> None:
        legal = () if game.outcome((start,)) else game.legal_moves(start)
        afters = {
            game.move_text(start, move): game.encode(game.after(start, move))
            for move in legal
            if not game.is_pass(move)
        }
        if as_json:
            print_json({"position": game.encode(start), "moves": afters})
            return
        width = max(map(len, afters), default=0)
        rows = [f"  {move:{width}}  {after}" for move, after in afters.items()]
        print(game.encode(start), *rows or [f"  {why_no_move(game, start)}"], sep="\n", flush=True)

    answer_each(answer, game, setup, position, positions, as_json)
