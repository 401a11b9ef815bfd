"""A play that is being entered one step at a time, so that a board view needs no rules."""

from dataclasses import dataclass, replace

from engine.games.backgammon import rules
from engine.games.backgammon.moves import Play, Step, legal_plays, stepped
from engine.games.backgammon.position import Position


@dataclass(frozen=True, slots=True)
class Entry:
    """The `steps` made so far in a `position` whose dice are rolled."""

    position: Position
    steps: tuple[Step, ...] = ()

    @property
    def shown(self) -> Position:
        """The position with the steps made and the turn not yet passed, for drawing."""
        return replace(self.position, board=stepped(self.position.board, *self.steps))

    @property
    def dice_left(self) -> tuple[int, ...]:
        """The dice not yet used, larger first. A double counts as four."""
        dice = list(self.position.dice or ())
        if len(set(dice)) == 1:
            dice *= 2
        for step in self.steps:
            dice.remove(step.die)
        return tuple(dice)

    def next_steps(self) -> tuple[Step, ...]:
        """The steps from which a legal play can still be finished, larger die first."""
        return tuple(step for step in self._open_steps() if self.then(step)._can_finish())

    def routes(self, source: int) -> dict[int, tuple[Step, ...]]:
        """Each place that a checker on `source` can reach, and its steps to get there.

        Of two ways, it takes the shorter, then the one that hits less, then the larger die first.
        """
        ways: list[tuple[Step, ...]] = []
        for step in self.next_steps():
            if step.source == source:
                onward = self.then(step).routes(step.target).values()
                ways += [(step,), *((step, *rest) for rest in onward)]
        routes: dict[int, tuple[Step, ...]] = {}
        for way in sorted(ways, key=lambda way: (len(way), sum(step.hits for step in way))):
            routes.setdefault(way[-1].target, way)
        return routes

    def then(self, *steps: Step) -> Entry:
        return replace(self, steps=self.steps + steps)

    def undone(self) -> Entry:
        return replace(self, steps=self.steps[:-1])

    @property
    def play(self) -> Play | None:
        """The legal play that the steps make up; None until they are complete."""
        if self.position.dice is None or self._open_steps():
            return None
        return legal_plays(self.position.board, self.position.dice).get(self.shown.board)

    def _open_steps(self) -> list[Step]:
        board = stepped(self.position.board, *self.steps)
        return [
            Step(source, die, bool(rules.make_step(list(board), source, die)))
            for die in dict.fromkeys(self.dice_left)
            for source in range(rules.BAR, rules.OFF, -1)
            if rules.can_step(board, source, die)
        ]

    def _can_finish(self) -> bool:
        return self.play is not None or any(
            self.then(step)._can_finish() for step in self._open_steps()
        )
