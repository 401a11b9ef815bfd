"""What alpha-beta asks of a game's compiled position, and the scores that they exchange."""

import numpy as np

MAX_PLY = 127
MAX_MOVES = 320
NO_MOVE = 0
"""A move is a code from 1 to MOVE_MASK."""
MOVE_BITS = 16
MOVE_MASK = 0x7FFF
MOVE_SLOTS = 1024
"""Moves that share a `history_slot` share their record of cut-offs."""
STRUCTURES = 3
"""The ways in which a `SelectiveBoard` can tell that positions are alike."""

SCRAMBLER = 0x2545_F491_4F6C_DD1D
"""Spreads a key's bits when multiplied by it. Being odd, it maps keys one to one."""

WIN = 31_000
"""A win `n` plies from the root scores WIN - n, so a shorter win is a better one."""
SURE_WIN = WIN - 1_000
"""Every win scores at least this, and every evaluation less."""
INFINITY = 32_000
NO_SCORE = -32_001


class Board:
    """The base of each game's struct. Scores are whole numbers, from the mover's side."""

    def hash_key(self) -> int:
        """Equal for positions whose futures are equal."""
        raise NotImplementedError

    def mover(self) -> int:
        raise NotImplementedError

    def generate(self, moves: np.ndarray, noisy_only: bool) -> int:
        """Write the legal moves and return their count. Under threat, all moves are noisy."""
        raise NotImplementedError

    def play(self, move: int) -> None:
        raise NotImplementedError

    def undo(self) -> None:
        raise NotImplementedError

    def verdict(self, ply: int) -> int:
        """The score of a game that is over, or NO_SCORE. It may leave `stuck_score` its cases."""
        raise NotImplementedError

    def evaluate(self) -> int:
        raise NotImplementedError

    def priority(self, move: int) -> int:
        """How promising a move looks: 0 to 999 if noisy, else within 25,000 with its history."""
        raise NotImplementedError

    def proof_priority(self, move: int, beta: int) -> int:
        """The `priority` of a quiet move in a search to the end, where reaching `beta` will do."""
        return self.priority(move)

    def stuck_score(self, ply: int) -> int:
        """The score when there is no verdict and no move."""
        return ply - WIN if self.is_threatened() else 0

    def score_bounds(self, ply: int) -> tuple[int, int]:
        """The least and the most that an unfinished game can come to."""
        return ply - WIN, WIN - ply - 1

    def banked_score(self) -> int:
        """The part of the score that is already won, which `hash_key` leaves out."""
        return 0

    def is_draw_by_history(self) -> bool:
        """Whether the way here, not the position, ends the game."""
        return False

    def table_score(self, ply: int) -> int:
        """The exact score of an unfinished game, if an endgame table has it; else NO_SCORE."""
        return NO_SCORE

    def plies_to_draw(self) -> int:
        """How soon the way here could end the game, which the hash table cannot know."""
        return WIN

    def is_threatened(self) -> bool:
        """Whether the mover must answer a threat, so that an evaluation means nothing."""
        return False

    def is_noisy(self, move: int) -> bool:
        """Whether a move changes the evaluation so much that quiescence must try it."""
        return False

    def gains_at_least(self, move: int, amount: int) -> bool:
        """Whether the exchange that a move starts wins at least `amount`."""
        return amount <= 0

    def history_slot(self, move: int) -> int:
        return move


class SelectiveBoard(Board):
    """A game too big to solve, whose search may prune and reduce by guesswork."""

    def pass_turn(self) -> None:
        """Play a null move, which `undo` takes back."""
        raise NotImplementedError

    def is_zugzwang_likely(self) -> bool:
        raise NotImplementedError

    def is_besieged(self) -> bool:
        """Whether the mover is under such attack that a lead may well be the bait of a trap."""
        raise NotImplementedError

    def threatens(self, move: int) -> bool:
        """Whether a move plainly makes a threat that must be answered."""
        raise NotImplementedError

    def structure_key(self, structure: int) -> int:
        """Equal for positions that the evaluation is likely to misjudge alike."""
        raise NotImplementedError
