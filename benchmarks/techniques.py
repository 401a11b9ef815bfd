"""What each technique is worth in chess: the engine with it against the engine without.

The other techniques stay as they are by default. Limits are by nodes alone, so a seed repeats the
table exactly. With `--sprt`, a match ends as soon as that test has its verdict.
"""

import argparse

from engine.games import load_game
from engine.games.game import Setup
from engine.play.compiler import compile_game
from engine.play.match import Match
from engine.play.players import Player, parse_player
from engine.play.schedule import Schedule
from engine.play.statistics import parse_sprt
from engine.search.techniques import Technique

GAME = load_game("chess")
SEARCHER = GAME.searcher()
_IDLE = {Technique.TABLES, Technique.DEEPENING}
"""Tables may not be built, and a search under a node limit deepens whatever the switch says."""
MEASURED = [each for each in Technique if each in SEARCHER.offered_techniques - _IDLE]


def player(techniques: frozenset[Technique], nodes: int) -> Player:
    return parse_player(f"nodes={nodes},only={'+'.join(sorted(techniques - {Technique.TABLES}))}")


def row(technique: Technique, asked: argparse.Namespace) -> list[str]:
    usual = SEARCHER.default_techniques
    players = player(usual | {technique}, asked.nodes), player(usual - {technique}, asked.nodes)
    schedule = Schedule(GAME, Setup(), players, asked.seed)
    match = Match(schedule, asked.games, asked.jobs, asked.sprt, adjudicate=True)
    match.play(lambda _: None)
    score = match.score
    if score.faults:
        raise SystemExit(f"the match for {technique} had faults: {dict(score.faults)}")
    results = f"{score.wins}–{score.draws}–{score.losses}"
    return [f"`{technique}`", results, score.elo_text, match.verdict or ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", type=Technique, choices=MEASURED, default=MEASURED)
    parser.add_argument("--games", type=int, default=200, help="for each technique")
    parser.add_argument("--nodes", type=int, default=5000, help="for each move")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sprt", type=parse_sprt, metavar="ELO0,ELO1")
    asked = parser.parse_args()
    compile_game(GAME.name)
    print("| Technique | Won–drawn–lost | Elo (95%) | Accepted |\n| --- | ---: | ---: | --- |")
    for technique in asked.only:
        print("|", " | ".join(row(technique, asked)), "|", flush=True)


if __name__ == "__main__":
    main()
