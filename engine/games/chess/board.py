"""Chess for the search: a stack of frames, the keys of the game so far, and the evaluations."""

from typing import Annotated

import numpy as np

from engine.compiled import count_bits, inner, struct
from engine.games.chess.bitboards import SQUARES, pawn_attacks
from engine.games.chess.classical import classical
from engine.games.chess.endgames.probe import UNKNOWN, Shelf, entry_of, score_of
from engine.games.chess.endings import is_dead, with_ending_sense
from engine.games.chess.exchange import exchange_reaches, victim_of
from engine.games.chess.frame import (
    EN_PASSANT,
    FLAG_AT,
    KING,
    NO_KIND,
    NO_SQUARE,
    PAWN,
    PROMOTION,
    QUEEN,
    Frame,
    apply_move,
    begin_turn,
    kind_at,
    occupancy,
    origin_of,
    pieces_of,
    position_key,
    target_of,
)
from engine.games.chess.movegen import legal_moves, piece_attacks, siege_weight
from engine.games.chess.network import WIDTH, Quantised, advance, output
from engine.games.chess.position import FIFTY_MOVE_PLIES
from engine.games.chess.shannon import count_shannon, material
from engine.games.chess.terms import Weights
from engine.search.board import MAX_MOVES, MAX_PLY, NO_SCORE, SCRAMBLER, SelectiveBoard
from engine.search.linear import Linear, linear_score

EVALUATION_CODES = {"material": 0, "shannon": 1, "classical": 2, "network": 3}
_MATERIAL, _SHANNON, _CLASSICAL, _NETWORK = EVALUATION_CODES.values()
ROOT = FIFTY_MOVE_PLIES
"""The root's index in `keys`. The game's earlier positions lie before it."""
_HEIGHTS = MAX_PLY + 2
_LARGEST_EVALUATION = 20_000
_DECISIVE_LEAD = 900
_SHORTEST_CYCLE = 4
_SIEGE = 3
_PRIORITY_PER_VICTIM = 8
_PAWN_STRUCTURE = 2
_HALF_WORD = 32
_NOISY_FLAGS = 1 << EN_PASSANT | 1 << PROMOTION + QUEEN


@struct
class ChessBoard(SelectiveBoard):
    """`sums[:summed]` are the network's accumulators; later ones are made when needed."""

    sums: Annotated[np.ndarray, np.int16, (_HEIGHTS, 2, WIDTH)]
    network: Quantised
    summed: int
    weights: Weights
    shelf: Shelf
    linear: Linear
    evaluation: int
    height: int
    frames: Annotated[np.ndarray, Frame, (_HEIGHTS,)]
    keys: Annotated[np.ndarray, np.int64, (ROOT + _HEIGHTS,)]
    repeatable_plies: Annotated[np.ndarray, np.int64, (_HEIGHTS,)]
    spare_moves: Annotated[np.ndarray, np.int32, (MAX_MOVES,)]

    def frame(self) -> Frame:
        frame: Frame = self.frames[self.height]
        return frame

    def hash_key(self) -> int:
        return int(self.keys[ROOT + self.height])

    def mover(self) -> int:
        return self.frame().side

    def generate(self, moves: np.ndarray, noisy_only: bool) -> int:
        return legal_moves(self.frame(), moves, noisy_only)

    def play(self, move: int) -> None:
        frame = _push(self)
        apply_move(frame, move)
        _note(self, min(self.repeatable_plies[self.height - 1] + 1, frame.quiet_plies))

    def pass_turn(self) -> None:
        frame = _push(self)
        begin_turn(frame, 1 - frame.side)
        _note(self, 0)

    def undo(self) -> None:
        self.summed = min(self.summed, self.height)
        self.height -= 1

    def verdict(self, ply: int) -> int:
        return 0 if is_dead(self.frame()) else NO_SCORE

    def is_draw_by_history(self) -> bool:
        """Fifty moves, a third occurrence, or a second within the search, which could go on."""
        frame = self.frame()
        if frame.quiet_plies >= FIFTY_MOVE_PLIES:
            return frame.checkers == 0 or self.generate(self.spare_moves, False) > 0
        now, seen_before = ROOT + self.height, False
        for back in range(_SHORTEST_CYCLE, self.repeatable_plies[self.height] + 1, 2):
            if self.keys[now - back] == self.keys[now]:
                if back < self.height or seen_before:
                    return True
                seen_before = True
        return False

    def table_score(self, ply: int) -> int:
        """A mate that the fifty-move rule might forestall is left to the search."""
        frame = self.frame()
        has_rights = frame.castling != 0 or frame.en_passant != NO_SQUARE
        if count_bits(occupancy(frame)) > self.shelf.most_pieces or has_rights:
            return NO_SCORE
        entry = entry_of(self.shelf, frame)
        is_sure = entry != UNKNOWN and entry - 1 <= self.plies_to_draw()
        return score_of(entry, ply) if is_sure else NO_SCORE

    def plies_to_draw(self) -> int:
        return FIFTY_MOVE_PLIES - self.frame().quiet_plies

    def evaluate(self) -> int:
        frame = self.frame()
        if self.evaluation == _MATERIAL:
            return material(frame)
        if self.evaluation == _SHANNON:
            return linear_score(self)
        score = _network(self) if self.evaluation == _NETWORK else classical(frame, self.weights)
        return with_ending_sense(frame, max(-_LARGEST_EVALUATION, min(score, _LARGEST_EVALUATION)))

    def count_features(self, counts: np.ndarray) -> None:
        count_shannon(self.frame(), self.spare_moves, counts)

    def is_threatened(self) -> bool:
        return self.frame().checkers != 0

    def is_noisy(self, move: int) -> bool:
        """Captures and promotions to a queen."""
        frame = self.frame()
        takes = frame.sides[1 - frame.side] >> target_of(move)
        return bool((takes | _NOISY_FLAGS >> (move >> FLAG_AT)) & 1)

    def priority(self, move: int) -> int:
        """The most valuable victim first, taken by the least valuable piece."""
        if not self.is_noisy(move):
            return 0
        frame = self.frame()
        victim = victim_of(frame, move)
        if move >> FLAG_AT == PROMOTION + QUEEN:
            return _PRIORITY_PER_VICTIM * (KING + 1 + (victim != NO_KIND))
        return _PRIORITY_PER_VICTIM * (victim + 1) - kind_at(frame, origin_of(move))

    def gains_at_least(self, move: int, amount: int) -> bool:
        return exchange_reaches(self.frame(), move, amount)

    def history_slot(self, move: int) -> int:
        return int(self.frame().squares[origin_of(move)] * SQUARES + target_of(move))

    def is_zugzwang_likely(self) -> bool:
        frame = self.frame()
        return bool(frame.sides[frame.side] & ~(frame.kinds[PAWN] | frame.kinds[KING]) == 0)

    def is_besieged(self) -> bool:
        return siege_weight(self.frame()) >= _SIEGE

    def threatens(self, move: int) -> bool:
        """A check by the piece that moves."""
        frame, target = self.frame(), target_of(move)
        kind, king = kind_at(frame, origin_of(move)), pieces_of(frame, 1 - frame.side, KING)
        if kind == PAWN:
            return pawn_attacks(1 << target, frame.side) & king != 0
        return kind != KING and piece_attacks(kind, target, occupancy(frame)) & king != 0

    def structure_key(self, structure: int) -> int:
        """Where one side's pieces stand, or else the pawns."""
        frame = self.frame()
        if structure == _PAWN_STRUCTURE:
            return frame.pawn_key
        pieces = frame.sides[structure] & ~frame.kinds[PAWN]
        return int((pieces ^ pieces >> _HALF_WORD) * SCRAMBLER >> _HALF_WORD)


@inner
def _push(board: ChessBoard) -> Frame:
    board.frames[board.height + 1] = board.frames[board.height]
    board.height += 1
    return board.frame()


@inner
def _note(board: ChessBoard, repeatable_plies: int) -> None:
    board.keys[ROOT + board.height] = position_key(board.frame())
    board.repeatable_plies[board.height] = repeatable_plies


@inner
def _network(board: ChessBoard) -> int:
    frames, sums = board.frames, board.sums
    for height in range(board.summed, board.height + 1):
        advance(board.network, frames[height - 1], frames[height], sums[height - 1], sums[height])
    board.summed = board.height + 1
    return output(board.network, board.frame(), sums[board.height]) + _surplus(board.frame())


@inner
def _surplus(frame: Frame) -> int:
    """A lead in material past a queen. The network learns odds, which such pieces hardly change."""
    lead = material(frame)
    return lead - max(-_DECISIVE_LEAD, min(lead, _DECISIVE_LEAD))
