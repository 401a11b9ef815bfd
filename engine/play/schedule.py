"""The games of a series, in pairs: the same opening or dice, with the sides swapped."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.errors import InputError
from engine.games.game import AnyGame, Setup, Side
from engine.play.players import Player
from engine.play.record import Ply, Record, TimeControl, new_record, replay
from engine.play.seating import SEED_BITS, seated

OPENING_PLIES = 2
_ATTEMPTS = 50


def side_of_first(number: int) -> Side:
    """The side that the first player has in a game. Games are numbered from 0."""
    return Side(number % 2)


@dataclass(frozen=True, slots=True)
class Schedule:
    """Iterating gives the record of each game before play, without end, as `seed` decides.

    The `openings` are taken in shuffled order. Without any, a pair starts with `opening_plies`
    random moves; by default a game with dice needs none. Where an earlier pair began in the
    same position, random moves are added, since a game that is played twice makes the error
    look smaller than it is. A given opening is left as it is if its games will differ anyway.
    """

    game: AnyGame
    setup: Setup
    players: tuple[Player, Player]
    seed: int
    time_control: TimeControl | None = None
    openings: Sequence[Record] = ()
    opening_plies: int | None = None

    def __iter__(self) -> Iterator[Record]:
        chance = random.Random(f"{self.seed} schedule")
        openings = self._given(chance) if self.openings else self._random(chance)
        for pair, opening in enumerate(openings):
            dice_seed = chance.getrandbits(SEED_BITS)
            for side in Side:
                tags = {"Round": str(2 * pair + side + 1)}
                players = (self.players[side], self.players[side.other])
                fields = {"time_control": self.time_control, "dice_seed": dice_seed, "tags": tags}
                yield seated(self.game, opening, players, **fields)

    def _given(self, chance: random.Random) -> Iterator[Record]:
        """Only an opening's moves are kept, not the names and result of the game it came from."""
        shuffled = chance.sample(self.openings, len(self.openings))
        lines = ((opening, replay(opening).positions) for opening in shuffled)
        seen: set[Any] = set()
        for opening, positions in itertools.cycle(
            line for line in lines if self.game.outcome(line[1]) is None
        ):
            plies = tuple(Ply(ply.move) for ply in opening.plies)
            if self._games_would_repeat:
                plies += self._unseen_line(positions[-1], 0, seen, chance)
            yield new_record(self.game, positions[0], opening.setup, plies=plies)
        raise InputError("every opening is a game that is already over")

    @property
    def _games_would_repeat(self) -> bool:
        by_chance = self.game.has_dice or self.time_control is not None
        return not by_chance and all(player.is_repeatable for player in self.players)

    def _random(self, chance: random.Random) -> Iterator[Record]:
        least = self.opening_plies
        if least is None:
            least = 0 if self.game.has_dice else OPENING_PLIES
        seen: set[Any] = set()
        while True:
            start = self.game.position(
                None, replace(self.setup, seed=chance.getrandbits(SEED_BITS))
            )
            plies = self._unseen_line(start, least, seen, chance) if least else ()
            yield new_record(self.game, start, self.setup, plies=plies)

    def _unseen_line(
        self, start: Any, least: int, seen: set[Any], chance: random.Random
    ) -> tuple[Ply, ...]:
        """A small game runs out of new positions in the end, and then they come again."""
        for avoided in [seen] * _ATTEMPTS + [set()] * _ATTEMPTS:
            positions, moves = [start], list[Any]()
            while self.game.outcome(positions) is None:
                if len(moves) >= least and positions[-1] not in avoided:
                    seen.add(positions[-1])
                    return tuple(map(Ply, self.game.line_texts(start, moves)))
                moves.append(self._any_move(positions[-1], chance))
                positions.append(self.game.after(positions[-1], moves[-1]))
        raise InputError(f"{self.game.name} is over before {least} random opening moves are made")

    def _any_move(self, position: Any, chance: random.Random) -> Any:
        if self.game.may_roll(position):
            return self.game.roll(position, chance)
        return chance.choice(self.game.legal_moves(position))
