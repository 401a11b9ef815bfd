"""Runs a game: asks the engines, and makes their moves at a pace that a person can follow."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

from engine.games.game import Side
from engine.play import advice
from engine.play.engine_thread import Answer, EngineThread
from engine.play.job import Job, PlayerError
from engine.play.players import Player
from engine.play.table import Table
from engine.search.report import Report, Source
from gameui import wording
from gameui.boards import load_view
from gameui.playing.inquiry import Inquiry
from gameui.playing.thought import Thought

REPLY_SECONDS = 0.3
"""The least time from a person's move to the engine's."""
PASS_SECONDS = 1.2
"""The time that a person gets to see that the dice allow no move."""
RESULT_PACES = 4
"""Between engines, a result stays on the board for the time of so many moves."""
RANKED_PLAYS = 5
FULL_THOUGHTS = 60
"""Thoughts this many plies back keep every depth."""
HINT_SEAT = "hint"
HINTER = Player(name="Hint")


class Sitting:
    """`thoughts` has, by ply, what was found there. While there is an `error`, engines wait.

    An engine keeps its memory, or its process, from game to game under its name in `seats`.
    `equip` has the last word on each job.
    The game also waits while it `awaits_dice`, and while a `blunder` has not been dealt with.
    `between_games` of a match it waits for a person, if there is one, to roll.
    """

    def __init__(
        self,
        table: Table,
        engine: EngineThread,
        now: Callable[[], float],
        seats: tuple[Hashable, Hashable] = (Side.FIRST, Side.SECOND),
        equip: Callable[[Job], Job] = lambda job: job,
    ) -> None:
        self.table = table
        self.thoughts: dict[int, Thought] = {}
        self.error: str | None = None
        self.paused = False
        self.pace = 0.0
        self.warns = False
        """Whether a person's moves are checked for blunders."""
        self.awaits_dice = False
        self.blunder: advice.Blunder | None = None
        self.revision = 0
        """Grows whenever there is news to show."""
        self._engine, self._now, self._seats = engine, now, seats
        self._equip = equip
        self._unprepared = [side for side in Side if not self.table.players[side].is_human]
        self._asked: Job | None = None
        self._inquiry: Inquiry[Any] | None = None
        self._offered_at: int | None = None
        self._decision: Report[Any] | None = None
        self._stepping = self._hint_wanted = False
        self._rested = now()
        self._read_table()
        engine.cancel()

    @property
    def people(self) -> list[Side]:
        return [side for side in Side if self.table.players[side].is_human]

    @property
    def person_to_act(self) -> bool:
        table = self.table
        may_choose = table.outcome is None and not self.automatic and not self._interrupted
        return may_choose and (table.player.is_human or self.between_games)

    @property
    def thinking(self) -> bool:
        """Whether an engine is choosing its move."""
        return self._asked is not None and self._asked.seat not in (HINT_SEAT, advice.SEAT)

    @property
    def may_hint(self) -> bool:
        return self.person_to_act and not (self.table.strict or self.between_games)

    @property
    def may_offer_draw(self) -> bool:
        """Once a turn."""
        return self.table.game.has_draws and self.person_to_act and self._offered_at != self._ply

    @property
    def hinted(self) -> bool:
        """Whether a hint for this turn has been asked for."""
        return self.person_to_act and (self._hint_wanted or self._ply in self.thoughts)

    def update(self, compiled: bool, at_rest: bool) -> None:
        """`compiled` says that the engines can start, and `at_rest` that the board is still."""
        if self.table.check_flag():
            self._moved()
        if not at_rest:
            self._rested = self._now()
        for answer in self._engine.poll():
            self._hear(answer)
        if self._inquiry is not None and compiled and self._asked is None:
            self._asked = self._inquiry.job
            self._engine.ask(self._asked)
        if self.table.outcome is None and self.error is None and not self._interrupted:
            if at_rest and self._is_due():
                self._make_move()
            if compiled and self.error is None and not self._engine.busy and not self._interrupted:
                self._ask_engine()
        # Time spent waiting for the display, or for an engine to start, is nobody's.
        busy = self.thinking or (self.person_to_act and not self.between_games)
        held = self.paused or self.error is not None or not busy
        if held != self.table.paused:
            self.table.pause(held)

    def play(self, move: Any) -> None:
        if self.person_to_act:
            table, before = self.table, self.table.positions
            table.play(move)
            self._moved()
            if self.warns and not table.strict and table.positions is not before:
                self._inquire(advice.blunder_in(table.game, before, move), self._warn)

    def roll(self) -> None:
        if self.person_to_act:
            self.awaits_dice = self.table.typed_dice
            if not self.awaits_dice:
                self.table.roll()
                self._moved()

    def enter_dice(self, text: str) -> None:
        """Raises InputError for a roll that cannot be."""
        if self.awaits_dice:
            self.table.enter_roll(text)
            self._moved()

    def offer_draw(self, declined: Callable[[], object]) -> None:
        """Put the offer of the person to move to the engine."""
        if self.may_offer_draw:
            self._offered_at = self._ply
            question = advice.takes_draw(self.table.game, self.table.positions)
            self._inquire(question, lambda taken: self.agree_draw() if taken else declined())

    def agree_draw(self) -> None:
        self.table.agree_draw()
        self._moved()

    def take_back(self) -> None:
        if self.table.can_take_back:
            self.table.take_back()
            self.thoughts = {ply: kept for ply, kept in self.thoughts.items() if ply < self._ply}
            self.paused = not self.people
            self.error, self._stepping, self._offered_at = None, False, None
            self._engine.cancel()
            self._moved()

    def resign(self, side: Side) -> None:
        self.table.resign(side)
        self._moved()

    def concede(self, side: Side) -> None:
        self.table.concede(side)
        self._moved()

    def drop_clock(self) -> None:
        self.table.drop_clock()
        self._read_table()
        self.revision += 1

    def hint(self) -> None:
        if self.may_hint and not self.hinted:
            self._hint_wanted, self.error = True, None
            self.table.amend(helped=True)

    def play_hint(self) -> None:
        thought = self.thoughts.get(self._ply)
        if thought is not None and thought.latest.move is not None:
            self.play(thought.latest.move)
        elif thought is not None and self.table.may_roll:
            self.roll()

    def hurry(self) -> None:
        """Have the engine move now."""
        if self.thinking:
            self._engine.hurry()

    def toggle_pause(self) -> None:
        self.paused, self._stepping = not self.paused, False

    def step(self) -> None:
        """Let one move be made, and then pause."""
        self.paused = self._stepping = True

    def retry(self) -> None:
        self.error = None

    @property
    def _ply(self) -> int:
        return len(self.table.moves)

    @property
    def _interrupted(self) -> bool:
        return self.awaits_dice or self.blunder is not None or self._inquiry is not None

    def _inquire[T](self, question: advice.Question[T], then: Callable[[T], object]) -> None:
        if self._asked is not None:
            self._engine.cancel()
        self._inquiry, self._asked, self._hint_wanted = Inquiry(question, then), None, False
        self.revision += 1

    def _warn(self, blunder: advice.Blunder | None) -> None:
        self.blunder = blunder
        if blunder is not None:
            self.table.amend(helped=True)

    def _read_table(self) -> None:
        """These are asked for at every frame, and take a move generator to find."""
        table = self.table
        self.legal_moves = table.legal_moves
        self.between_games = bool(load_view(table.game.name).interlude(table.position))
        self.automatic = table.is_automatic and not (self.between_games and self.people)

    def _is_due(self) -> bool:
        if self._decision is None and not self.automatic:
            return False
        if self.paused:
            return self._stepping
        wait = REPLY_SECONDS if self.people else self.pace
        if self.table.player.is_human and not self.table.may_roll:
            wait = PASS_SECONDS
        if self.between_games:
            wait *= RESULT_PACES
        return self._now() - self._rested >= wait

    def _make_move(self) -> None:
        rolls = self.table.may_roll and (self._decision is None or self._decision.move is None)
        if rolls and self.table.typed_dice:
            self.awaits_dice = True
            self.revision += 1
            return
        try:
            if self._decision is None:
                self.table.advance()
            else:
                self.table.obey(self._decision)
        except PlayerError as error:
            self.error = str(error)
        else:
            self._stepping &= any(map(self.table.game.is_roll, self.table.moves[-1:]))
        self._moved()

    def _moved(self) -> None:
        """The table has changed, so whatever was being thought about it is void."""
        if self._asked is not None or self.table.outcome is not None:
            self._engine.cancel()
        self._asked = self._decision = self._inquiry = self.blunder = None
        self._hint_wanted = self.awaits_dice = False
        self._rested = self._now()
        self._read_table()
        self.revision += 1
        for ply in (self._ply - 1, self._ply):
            if ply in self.thoughts:
                self.thoughts[ply].done = True
        if (old := self._ply - FULL_THOUGHTS) in self.thoughts:
            self.thoughts[old] = self.thoughts[old].snapshot()

    def _ask_engine(self) -> None:
        table = self.table
        if self._unprepared and table.outcome is None:
            side = self._unprepared.pop()
            self._engine.prepare(self._equip(self._job(table.players[side], self._seats[side])))
        elif self._hint_wanted and self._ply not in self.thoughts:
            self._ask(self._job(HINTER, HINT_SEAT))
        elif self._decision is None and not self.automatic and (job := table.job()):
            self._ask(replace(job, player=self._ranking(job.player), seat=self._seats[table.mover]))

    def _ask(self, job: Job) -> None:
        self._asked = job
        self.thoughts.pop(self._ply, None)
        self.revision += 1
        self._engine.ask(self._equip(job))

    def _job(self, player: Player, seat: Hashable) -> Job:
        table = self.table
        return Job(table.game, self._ranking(player), table.positions, table.moves, seat)

    def _ranking(self, player: Player) -> Player:
        """Where dice make any one line unlikely, the choice among plays is what is shown."""
        if not self.table.game.has_dice:
            return player
        return replace(player, options=replace(player.options, lines=RANKED_PLAYS))

    def _hear(self, answer: Answer) -> None:
        self.revision += 1
        job, report = self._asked or answer.job, answer.report
        if job.seat == advice.SEAT:
            self._hear_adviser(answer)
            return
        if report is not None and (report.depth or report.finding.source is not Source.SEARCH):
            fresh = Thought(job.game, job.position, wording.player(job.player))
            self.thoughts.setdefault(self._ply, fresh).add(report, answer.final)
        if answer.error is not None:
            self.error = str(answer.error)
        if answer.final:
            self._decision = report if self.thinking else None
            self._hint_wanted &= job.seat != HINT_SEAT
            self._asked = None

    def _hear_adviser(self, answer: Answer) -> None:
        if not answer.final or self._inquiry is None:
            return
        self._asked = None
        if answer.error is not None:
            self.error = str(answer.error)
        if answer.report is None or self._inquiry.hear(answer.report):
            self._inquiry = None
