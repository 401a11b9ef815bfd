"""`plyboard train --method samuel`: a linear evaluation learns from zero weights."""

from engine.games.game import AnyGame
from engine.lab.learning import Milestone, samuel
from engine.play.players import Player
from gameui.terminal.display import progress_bar
from gameui.terminal.output import print_json

_REPORTS = 6


def run_samuel(game: AnyGame, seconds: float, seed: int, as_json: bool) -> None:
    reported = 0.0
    with progress_bar() as show:
        for milestone in samuel(game, seed):
            show("Seconds", int(milestone.seconds), int(seconds))
            is_last = milestone.seconds >= seconds
            if is_last or milestone.seconds - reported >= seconds / _REPORTS:
                reported = milestone.seconds
                _report(milestone, as_json)
            if is_last:
                break
    if not as_json:
        for name, weight in milestone.curves.items():
            print(f"{weight:8.2f}  {name}")


def _report(milestone: Milestone, as_json: bool) -> None:
    player = str(Player(options=milestone.options))
    if as_json:
        names = ("seconds", "games", "replaced", "results")
        facts = {name: getattr(milestone, name) for name in names}
        print_json(facts | {"weights": milestone.curves, "player": player})
        return
    results = (f"{share:.0%} against {name}" for name, share in milestone.results.items())
    games = f"{milestone.games:,} games"
    print(f"{milestone.seconds:.0f} s", games, *results, player, sep="   ", flush=True)
