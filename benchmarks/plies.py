"""What each added ply is worth: a match of each depth against the one below it.

Depth 1 plays random moves. Limits are by depth alone, so a seed repeats the table exactly.
"""

import argparse

from engine.games import GAME_NAMES, load_game
from engine.games.game import AnyGame, Setup
from engine.play.compiler import compile_game
from engine.play.match import Match
from engine.play.players import Player, parse_player
from engine.play.schedule import Schedule

DEEPEST = {"tictactoe": 7, "mancala": 10, "chess": 10, "backgammon": 3}


def player(depth: int) -> Player:
    return parse_player(f"depth={depth},without=book+tables" if depth else "random")


def row(game: AnyGame, depth: int, games: int, jobs: int, seed: int) -> list[str]:
    match = Match(Schedule(game, Setup(), (player(depth), player(depth - 1)), seed), games, jobs)
    match.play(lambda _: None)
    score, points = match.score, ""
    if score.faults:
        raise SystemExit(f"{game.name} at depth {depth} had faults: {dict(score.faults)}")
    if game.has_dice and score.points_error is not None:
        points = f"{score.points_per_game:+.2f} ± {score.points_error:.2f}"
    tally = f"{score.wins}–{score.draws}–{score.losses}"
    return [game.title, f"{depth} against {depth - 1 or 'random'}", tally, score.elo_text, points]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GAME_NAMES, default=GAME_NAMES)
    parser.add_argument("--games", type=int, default=200, help="for each depth")
    parser.add_argument("--deepest", type=int, help=f"by default {DEEPEST}")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    print("| Game | Depth | Won–drawn–lost | Elo (95%) | Points a game (95%) |")
    print("| --- | --- |" + " ---: |" * 3)
    for name in asked.only:
        compile_game(name)
        for depth in range(1, (asked.deepest or DEEPEST[name]) + 1):
            cells = row(load_game(name), depth, asked.games, asked.jobs, asked.seed)
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
