"""A finding as backgammon players read it: each side's chances, and the proper cube action."""

from collections.abc import Iterator, Mapping

from engine.games.backgammon.moves import Move
from engine.games.backgammon.position import SIDE_NAMES, Position
from engine.games.game import Side
from engine.search.report import Finding


def remarks(position: Position, finding: Finding[Move]) -> Iterator[tuple[str, str]]:
    if chances := finding.lines[0].chances:
        wins = {position.mover: chances["win"], position.mover.other: 1 - chances["win"]}
        gammons = {
            position.mover: chances["win_gammon"],
            position.mover.other: chances["lose_gammon"],
        }
        shares = (f"{SIDE_NAMES[side]} {wins[side]:z.1%} ({gammons[side]:z.1%})" for side in Side)
        yield "Wins (gammons)", "  ·  ".join(shares)
    if cube := finding.facts.get("cube"):
        yield f"{SIDE_NAMES[position.roller]}’s cube", cube_advice(cube)
        equities = f"{cube['no_double']:+z.3f} kept  ·  {cube['double_take']:+z.3f} taken"
        yield "Its equity", equities.replace("-", "−")


def cube_advice(cube: Mapping[str, float]) -> str:
    """From the doubler's equities without a double, after a take and after a pass."""
    kept, taken, passed = cube["no_double"], cube["double_take"], cube["double_pass"]
    answer = "take" if taken <= passed else "pass"
    if min(taken, passed) >= kept:
        return f"Double, {answer}"
    return "No double, take" if answer == "take" else "Too good to double, pass"
