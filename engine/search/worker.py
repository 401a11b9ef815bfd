"""One thread's board and state, as Python sees them."""

from typing import cast, get_type_hints

from engine.compiled import new, wipe
from engine.search.alphabeta import search_root
from engine.search.board import NO_MOVE, NO_SCORE, Board, SelectiveBoard
from engine.search.request import MAX_DEPTH
from engine.search.state import State, Switches
from engine.search.techniques import Technique

SWITCHES = {Technique(name.replace("_", "-")): name for name in get_type_hints(Switches)}


class Worker[B: Board]:
    def __init__(self, board_type: type[B]) -> None:
        self.board = new(board_type)
        self.state = new(State)
        self.state.statics[:] = NO_SCORE
        is_selective = issubclass(board_type, SelectiveBoard)
        self._selective = cast(SelectiveBoard, self.board) if is_selective else None
        self._techniques: frozenset[Technique] = frozenset()
        self.search([], 1, 0)  # With no nodes to spend, this only compiles, before any clock runs.

    def reset(self, techniques: frozenset[Technique], stop_address: int, node_limit: int) -> None:
        """Get ready for a new request, keeping what was learned about moves."""
        state = self.state
        if techniques != self._techniques:
            self._techniques = techniques
            for technique, name in SWITCHES.items():
                setattr(state.uses, name, technique in techniques)
        state.stop_address, state.node_limit = stop_address, node_limit
        state.nodes, state.stopped = 0, False

    def forget(self) -> None:
        wipe(self.state.experience)

    def search(self, moves: list[int], depth: int, guess: int, lead: int = NO_MOVE) -> int | None:
        """The best score among `moves`, trying `lead` first; None if stopped."""
        state = self.state
        state.root_moves[: len(moves)] = moves
        state.root_count, state.lead_move = len(moves), lead
        score = search_root(self.board, self._selective, state, depth, guess)
        return None if state.stopped else score

    def line(self) -> list[int]:
        """The best line of the last search."""
        codes: list[int] = self.state.lines[0, : self.state.line_lengths[0]].tolist()
        return codes

    def help(self, moves: list[int], first_depth: int) -> None:
        """Deepen until stopped. The main thread profits through the shared table."""
        score: int | None = 0
        for depth in range(first_depth, MAX_DEPTH + 1):
            if score is None:
                return
            score = self.search(moves, depth, score, self.state.lead_move)
