"""The ladder of levels: each against the one below, and chess against Stockfish's UCI_Elo.

Every level but the top one is held to its depth alone, so a seed repeats its row under any load.
With dice, a match says little, so levels are compared by the equity that they lose.
"""

import argparse
import random
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any

from benchmarks.peers import peer_path
from engine.games import GAME_NAMES, load_game
from engine.games.game import AnyGame, Setup
from engine.play.adjudication import Adjudicator
from engine.play.compiler import compile_game
from engine.play.job import Job
from engine.play.levels import level_options, think_at_level
from engine.play.players import Kind, Player
from engine.play.schedule import Schedule
from engine.play.score import Score
from engine.play.statistics import margin, mean
from engine.play.table import Table
from engine.play.thinkers import new_thinker
from engine.search.control import Control
from engine.search.deepening import think
from engine.search.report import Report
from engine.search.request import Limits, Options, Request

JUDGE = Limits(depth=4)
SAMPLED_LEVEL = 6
LOWEST_ELO = 1350
ELO_PER_PLY = 90
"""A limited Stockfish 15 picks its move at a depth that grows no faster, however long it has."""


class Untimed:
    """Answers jobs as `player` would if no time limit ever cut a weak level short."""

    def __init__(self, game: AnyGame, player: Player) -> None:
        self.thinker, self._searcher = new_thinker(game, player), game.searcher()

    def answer(self, job: Job) -> Report[Any]:
        level = job.game.levels[job.player.level - 1] if job.player.level else None
        if level is None or not level.error:
            return self.thinker.think(job, Control(), id)
        request = Request(job.positions, Limits(level.depth), level_options(level, Options()))
        return think_at_level(job.game, level, job.seed, self._searcher, request, Control(), id)


def play_out(table: Table, seats: dict[Player, Untimed], adjudicate: bool = False) -> list[Job]:
    jobs, adjudicator = [], Adjudicator()
    while table.outcome is None:
        if job := table.job():
            jobs.append(job)
            mover, report = table.mover, seats[job.player].answer(job)
            table.obey(report)
            chance = table.game.winning_chance(report.best) if report.depth else None
            if adjudicate and (outcome := adjudicator.hear(mover, chance)):
                table.end(outcome)
        else:
            table.advance()
    return jobs


def play(game: AnyGame, first: Player, second: Player, asked: argparse.Namespace) -> Score:
    schedule = Schedule(game, Setup(), (first, second), asked.seed, opening_plies=0)
    score, seats = Score(), {player: Untimed(game, player) for player in (first, second)}
    for number, table in enumerate(map(Table, islice(schedule, asked.games))):
        play_out(table, seats, asked.adjudicate)
        assert table.outcome is not None
        score.add(number, table.outcome)
    for seat in seats.values():
        seat.thinker.close()
    return score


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
    player, jobs = Player(level=SAMPLED_LEVEL), list[Job]()
    seats, records = (
        {player: Untimed(game, player)},
        Schedule(game, Setup(), (player, player), seed),
    )
    for table in map(Table, islice(records, 0, None, 2)):
        jobs += [job for job in play_out(table, seats) if len(game.legal_moves(job.position)) > 1]
        if len(jobs) >= 2 * count:
            break
    return random.Random(seed).sample(jobs, count)


def losses(game: AnyGame, levels: list[int], asked: argparse.Namespace) -> None:
    seat, judge = Untimed(game, Player()), game.searcher()
    lost = {level: Counter[float]() for level in levels}
    for job in decisions(game, asked.decisions, asked.seed):
        moves = {
            level: seat.answer(replace(job, player=Player(level=level))).move for level in levels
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
    parser.add_argument("--adjudicate", action="store_true", help="for levels that never slip")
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
