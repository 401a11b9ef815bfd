"""A person's half-made turn, in places."""

from engine.games.backgammon.entry import Entry
from engine.games.backgammon.moves import Play, Step
from engine.games.backgammon.position import Position

Route = tuple[Step, ...]


class Hand:
    """The steps made so far, which can be taken back as they were made, and what may follow."""

    def __init__(self, position: Position) -> None:
        self._made: list[Route] = []
        self._enter(Entry(position))

    def _enter(self, entry: Entry) -> None:
        self.entry = entry
        self.selected: int | None = None
        self._routes: dict[int, dict[int, Route]] = {}
        self._steps: tuple[Step, ...] | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        """What may come next. It is worked out only when asked for: the engine's turns skip it."""
        if self._steps is None:
            self._steps = self.entry.next_steps()
        return self._steps

    @property
    def sources(self) -> list[int]:
        """The places from which a checker can move, the rearmost first."""
        return sorted({step.source for step in self.steps}, reverse=True)

    @property
    def choices(self) -> list[int]:
        """The places that can be chosen next."""
        return self.sources if self.selected is None else list(self.routes(self.selected))

    def routes(self, source: int | None) -> dict[int, Route]:
        """Where a checker can go, the nearest place first."""
        if source is None:
            return {}
        if source not in self._routes:
            self._routes[source] = dict(sorted(self.entry.routes(source).items(), reverse=True))
        return self._routes[source]

    def single(self, source: int | None, die: int | None = None) -> Route:
        """The step from `source` by that die, or by the larger that can be played; if any."""
        steps = (step for step in self.steps if step.source == source and die in (None, step.die))
        return tuple(steps)[:1]

    def rest_of(self, play: Play) -> list[Step]:
        """The steps of a play that are still to be made; none if the person has left it."""
        rest = [Step(step.source, step.die) for step in play.steps]
        for made in self.entry.steps:
            if (step := Step(made.source, made.die)) not in rest:
                return []
            rest.remove(step)
        return rest

    def make(self, route: Route) -> None:
        self._made.append(route)
        self._enter(self.entry.then(*route))

    def undo(self) -> Route:
        """Take back the last route made, and return it; empty if there was none."""
        route, entry = self._made.pop() if self._made else (), self.entry
        for _ in route:
            entry = entry.undone()
        self._enter(entry)
        return route
