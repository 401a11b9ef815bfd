"""A game in progress, with no window: the screen, matches and tests all drive this."""

import random
import time
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.errors import InputError
from engine.games.game import AnyGame, Outcome, Side
from engine.play.clock import Clock
from engine.play.job import Fault, Job, PlayerError
from engine.play.players import HUMAN, Player, parse_player
from engine.play.record import Evaluation, Ply, Record, evaluation_after, replay
from engine.play.seating import SEED_BITS, new_seed
from engine.play.timing import TimeLeft
from engine.search.report import Report

RESIGNATION = "resignation"
AGREEMENT = "agreement"
TIMEOUT_DRAW = "timeout against insufficient material"


class Table:
    """Takes up the game in `record`, new or resumed. One thread uses it.

    `moves[i]`, which may be a roll, leads from `positions[i]` to `positions[i + 1]`. The
    clock runs once both sides have moved. `now` gives the time in seconds.
    """

    def __init__(
        self, record: Record, now: Callable[[], float] = time.perf_counter, paused: bool = False
    ) -> None:
        line = replay(record)
        self.game = line.game
        self.positions: tuple[Any, ...] = line.positions
        self.moves: tuple[Any, ...] = line.moves
        self.players = _players(record, self.game)
        self.outcome = record.outcome or self.game.outcome(self.positions)
        control = record.time_control
        self.clock = Clock(control, record.clocks, now) if control else None
        self.paused = paused
        self._record, self._now = record, now
        self._plies: tuple[Ply, ...] = record.plies
        self._seed = new_seed() if record.dice_seed is None else record.dice_seed
        self._set_clock()

    @property
    def record(self) -> Record:
        """The game as it stands, from which a new Table goes on exactly as this one would."""
        clock = self.clock
        return replace(
            self._record,
            plies=self._plies,
            outcome=self.outcome,
            time_control=clock and clock.control,
            clocks=clock and (_shown(clock, Side.FIRST), _shown(clock, Side.SECOND)),
            dice_seed=self._seed if self.game.has_dice else None,
        )

    @property
    def strict(self) -> bool:
        return self._record.strict

    @property
    def typed_dice(self) -> bool:
        return self._record.typed_dice

    @property
    def position(self) -> Any:
        return self.positions[-1]

    @property
    def mover(self) -> Side:
        return self.game.mover(self.position)

    @property
    def player(self) -> Player:
        """The player to move."""
        return self.players[self.mover]

    @property
    def legal_moves(self) -> tuple[Any, ...]:
        return () if self.outcome else self.game.legal_moves(self.position)

    @property
    def may_roll(self) -> bool:
        return self.outcome is None and self.game.may_roll(self.position)

    @property
    def is_automatic(self) -> bool:
        """Whether nobody has a choice, since a roll or a pass must come: see `advance`."""
        if self.may_roll:
            return not self.legal_moves
        return self.outcome is None and all(map(self.game.is_pass, self.legal_moves))

    def advance(self) -> None:
        """Make the one roll or pass that `is_automatic` foretold."""
        if self.may_roll:
            self.roll()
        elif self.is_automatic:
            self.play(self.legal_moves[0])

    def roll(self) -> None:
        """Throw the dice. The nth roll follows from the seed alone, so a take-back keeps it."""
        if not self.may_roll:
            raise InputError("the dice cannot be rolled now")
        number = sum(map(self.game.is_roll, self.moves))
        self._push(self.game.roll(self.position, random.Random(f"{self._seed} roll {number}")))

    def enter_roll(self, text: str) -> None:
        """Use dice that were thrown elsewhere. Raises InputError."""
        move = self.game.parse_move(self.position, text)
        if not self.may_roll or not self.game.is_roll(move):
            raise InputError("the dice cannot be rolled now")
        self._push(move)

    def play(self, move: Any, evaluation: Evaluation | None = None) -> None:
        """Make a legal move, unless the mover's time has run out. Raises InputError."""
        if move not in self.legal_moves:
            raise InputError("the game is over" if self.outcome else "that move is not legal")
        self._push(move, evaluation)

    def job(self) -> Job | None:
        """What to ask the computer player whose choice it is; None if there is no such player."""
        if self.outcome or self.player.is_human or self.is_automatic:
            return None
        side, left = self.mover, None
        if clock := self.clock:
            left = TimeLeft(clock.left(side), clock.left(side.other), clock.control.increment)
        # The two games of a pair share their dice, but not their random moves.
        turn = f"{self._seed} choice {self._record.tags.get('Round')} {len(self.moves)}"
        seed = random.Random(turn).getrandbits(SEED_BITS)
        return Job(
            self.game, self.player, self.positions, self.moves, side, left, seed, in_play=True
        )

    def obey(self, report: Report[Any]) -> None:
        """Move or roll as the final report on `job` says. Raises PlayerError if that is illegal."""
        if report.move is None and self.may_roll:
            self.roll()
        elif report.move in self.legal_moves:
            self._push(report.move, _evaluation(report, self.mover))
        else:
            where = self.game.encode(self.position)
            raise PlayerError(f"{self.player.title} made no legal move in {where}", Fault.ILLEGAL)

    @property
    def can_take_back(self) -> bool:
        return not self._record.strict and self._last_choice() is not None

    def take_back(self) -> None:
        """Return to a person's last choice or, between engines, to the last choice of all."""
        count = self._last_choice()
        if count is None or self._record.strict:
            return
        self.positions, self.moves = self.positions[: count + 1], self.moves[:count]
        self._plies, self.outcome = self._plies[:count], None
        self.amend(helped=True)
        if self.clock:
            left = (self._last_clock(Side.FIRST), self._last_clock(Side.SECOND))
            self.clock = Clock(self.clock.control, left, self._now)
        self._set_clock()

    def resign(self, side: Side) -> None:
        self.forfeit(side, RESIGNATION)

    def concede(self, side: Side) -> None:
        """Give up by the game's own move, if it has one, which may leave a match to go on."""
        move = None if self.outcome else self.game.concession(self.position, side)
        if move is None:
            self.resign(side)
        else:
            self._push(move)

    def agree_draw(self) -> None:
        self.end(Outcome(None, AGREEMENT))

    def forfeit(self, side: Side, reason: str) -> None:
        self.end(Outcome(side.other, reason, self.game.stake(self.position)))

    def end(self, outcome: Outcome) -> None:
        """End the game off the board, unless it is over already."""
        self.outcome = self.outcome or outcome
        self._set_clock()

    def check_flag(self) -> bool:
        """End the game if the running time is used up, and say whether it was."""
        side = self.clock.running if self.clock else None
        if self.clock is None or side is None or self.clock.left(side) > 0:
            return False
        if self.game.can_win(self.position, side.other):
            self.forfeit(side, Fault.TIMEOUT.value)
        else:
            self.end(Outcome(None, TIMEOUT_DRAW))
        return True

    @property
    def ended_on_time(self) -> bool:
        return self.outcome is not None and self.outcome.reason in (Fault.TIMEOUT, TIMEOUT_DRAW)

    def drop_clock(self) -> None:
        """Play on without clocks, also after a flag has fallen."""
        self.clock = None
        if self.ended_on_time:
            self.outcome = None
            self.amend(helped=True)

    def pause(self, paused: bool = True) -> None:
        """Hold the clock, or let it run again. Moves can still be made."""
        self.paused = paused
        self._set_clock()

    def amend(self, **fields: Any) -> None:
        """Change fields of the record that do not bear on play, such as `helped` or `tags`."""
        self._record = replace(self._record, **fields)

    def _push(self, move: Any, evaluation: Evaluation | None = None) -> None:
        if self.check_flag():
            return
        side, left = self.mover, None
        if self.clock and not self.game.is_roll(move):
            self.clock.run(None)
            if self._both_have_moved():
                self.clock.add_increment(side)
            left = _shown(self.clock, side)
        text = self.game.move_text(self.position, move)
        self._plies += (Ply(text, clock=left, evaluation=evaluation),)
        self.positions += (self.game.after(self.position, move),)
        self.moves += (move,)
        self.outcome = self.game.outcome(self.positions)
        self._set_clock()

    def _set_clock(self) -> None:
        if self.clock:
            runs = not self.outcome and not self.paused and self._both_have_moved()
            self.clock.run(self.mover if runs else None)

    def _both_have_moved(self) -> bool:
        movers = (
            self.game.mover(position)
            for position, move in zip(self.positions, self.moves, strict=False)
            if not self.game.is_roll(move)
        )
        first = next(movers, None)
        return any(side is not first for side in movers)

    def _last_choice(self) -> int | None:
        sides = [side for side in Side if self.players[side].is_human] or list(Side)
        for index in reversed(range(len(self.moves))):
            move = self.moves[index]
            chosen = not self.game.is_roll(move) and not self.game.is_pass(move)
            if chosen and self.game.mover(self.positions[index]) in sides:
                return index
        return None

    def _last_clock(self, side: Side) -> float:
        assert self.clock is not None
        for position, ply in zip(self.positions[-2::-1], self._plies[::-1], strict=True):
            if ply.clock is not None and self.game.mover(position) is side:
                return ply.clock
        return self.clock.control.seconds


def _players(record: Record, game: AnyGame) -> tuple[Player, Player]:
    first, second = map(parse_player, record.players) if record.players else (HUMAN, HUMAN)
    first.check(game)
    second.check(game)
    return first, second


def _shown(clock: Clock, side: Side) -> float:
    return round(clock.left(side), 3)


def _evaluation(report: Report[Any], mover: Side) -> Evaluation | None:
    return evaluation_after(report.best, report.depth or None, mover) if report.is_scored else None
