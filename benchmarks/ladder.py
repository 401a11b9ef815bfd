"""The ladder of levels: each against the one below, and chess against Stockfish's UCI_Elo.

Every level but the top one stops at its depth long before its time, so a seed repeats its row.
With dice, a match says little, so levels are compared by the equity that they lose.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from typing import Any

from benchmarks.peers import peer_path
from engine.games import GAME_NAMES, load_game
from engine.games.game import AnyGame, Setup
from engine.play.compiler import compile_game
from engine.play.job import Job
from engine.play.match import Match
from engine.play.players import Kind, Player
from engine.play.schedule import Schedule
from engine.play.score import Score
from engine.play.statistics import margin, mean
from engine.play.table import Table, seated_record
from engine.play.thinkers import SearchThinker
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.request import Limits, Options, Request

JUDGE = Limits(depth=3)
SAMPLED_LEVEL = 6
LOWEST_ELO = 1350
ELO_PER_PLY = 90
"""A limited Stockfish 15 picks its move at a depth that grows no faster, however long it has."""


def play(game: AnyGame, first: Player, second: Player, asked: argparse.Namespace) -> Score:
    schedule = Schedule(game, Setup(), (first, second), asked.seed, opening_plies=0)
    match = Match(schedule, asked.games, asked.jobs)
    match.play(lambda _: None)
    if match.score.faults:
        raise SystemExit(f"{first} against {second} had faults: {dict(match.score.faults)}")
    return match.score


def tally(score: Score) -> str:
    share = f"{mean(score.pairs):.0%} ± {100 * margin(score.pairs):.0f}"
    return f"{score.wins}–{score.draws}–{score.losses} | {share}"


def rungs(game: AnyGame, levels: list[int], asked: argparse.Namespace) -> None:
    print(f"\n| {game.title} | Won–drawn–lost | Score (95%) |\n| --- | ---: | ---: |")
    for level in levels:
        below = Player(level=level - 1) if level > 1 else Player(Kind.RANDOM)
        score = play(game, Player(level=level), below, asked)
        print(f"| {level} against {level - 1 or 'random'} | {tally(score)} |", flush=True)


def ratings(asked: argparse.Namespace) -> None:
    game = load_game("chess")
    print("| Level | UCI_Elo | Won–drawn–lost | Score (95%) | Difference |")
    print("| --- |" + " ---: |" * 4)
    for pairing in asked.stockfish:
        level, elo = map(int, pairing.split(":"))
        options = (("UCI_LimitStrength", "true"), ("UCI_Elo", str(elo)))
        limits = Limits(depth=2 + (elo - LOWEST_ELO) // ELO_PER_PLY)
        peer = Player(Kind.UCI, limits, command=peer_path("stockfish"), uci_options=options)
        score = play(game, Player(level=level), peer, asked)
        print(f"| {level} | {elo} | {tally(score)} | {score.elo_text} |", flush=True)


def decisions(game: AnyGame, count: int, seed: int) -> list[Job]:
    """Rolls with a choice of plays, from games of a middle level against itself."""
    thinker, player, jobs = SearchThinker(game), Player(level=SAMPLED_LEVEL), list[Job]()
    chance = random.Random(seed)
    while len(jobs) < 3 * count:
        fields: dict[str, Any] = {"dice_seed": chance.getrandbits(32)}
        table = Table(seated_record(game, game.position(), Setup(), (player, player), **fields))
        while table.outcome is None:
            if (job := table.job()) is None:
                table.advance()
                continue
            jobs += [job] * (len(table.legal_moves) > 1)
            table.obey(thinker.think(job, Control(), lambda _: None))
    return chance.sample(jobs, count)


def losses(game: AnyGame, levels: list[int], asked: argparse.Namespace) -> None:
    thinker, judge = SearchThinker(game), game.searcher()
    lost = {level: Counter[float]() for level in levels}
    for job in decisions(game, asked.decisions, asked.seed):
        moves = {
            level: thinker.think(replace(job, player=Player(level=level)), Control(), id).move
            for level in levels
        }
        best = think(judge, Request(job.positions, JUDGE)).move
        rivals = tuple({best, *moves.values()})
        report = think(judge, Request(job.positions, JUDGE, Options(lines=len(rivals)), rivals))
        scores = {line.moves[0]: line.score for line in report.finding.lines}
        for level, move in moves.items():
            lost[level][report.best.score - scores[move]] += 1
    print(f"\n| {game.title} | Equity lost a decision (95%) |\n| --- | ---: |")
    for level, samples in lost.items():
        print(f"| {level} | {mean(samples):.4f} ± {margin(samples):.4f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=GAME_NAMES, default=GAME_NAMES)
    parser.add_argument("--levels", nargs="+", type=int, help="by default, all")
    parser.add_argument("--games", type=int, default=200, help="for each row")
    parser.add_argument("--decisions", type=int, default=1000, help="in a game with dice")
    parser.add_argument("--stockfish", nargs="+", metavar="LEVEL:ELO", help="rate these instead")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if asked.stockfish:
        ratings(asked)
        return
    for name in asked.only:
        compile_game(name)
        game = load_game(name)
        every = range(1, len(game.levels) + 1)
        levels = [level for level in asked.levels or every if level in every]
        (losses if game.has_dice else rungs)(game, levels, asked)


if __name__ == "__main__":
    main()
