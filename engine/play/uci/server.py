"""Our chess engine as other programs drive it."""

import threading
from collections.abc import Callable
from dataclasses import replace

import chess

from engine.errors import InputError
from engine.games.chess.game import CHESS960, GAME
from engine.games.chess.position import Position
from engine.games.game import STANDARD, Setup
from engine.play.books import book_report
from engine.play.builder import TableBuilder
from engine.play.compiler import Compiler
from engine.play.levels import level_limits
from engine.play.seating import new_seed
from engine.play.thinkers import warm_up
from engine.play.uci.go import parse_go
from engine.play.uci.search import NO_MOVE, Search, bestmove
from engine.play.uci.settings import Settings
from engine.search.deepening import Searcher
from engine.search.request import Options, Request
from engine.search.techniques import parse_techniques
from engine.tables import load

_POLL_SECONDS = 0.1
_NEVER_MISS_A_MATE = parse_techniques(
    ["alpha-beta", "deepening", "ordering", "transpositions", "quiescence", "killers", "history"]
)


class Server:
    """Takes the program's lines one at a time, and answers through `send`, from any thread."""

    def __init__(self, send: Callable[[str], None], name: str) -> None:
        self._write, self._name = send, name
        self._writing = threading.Lock()
        self._compiler = Compiler(games=[GAME.name])
        lacks_tables = any(load(spec) is None for spec in GAME.tables(Setup()))
        self._builder = TableBuilder([GAME.name] if lacks_tables else [], self._compiler.join)
        self._settings = Settings()
        self._searcher: Searcher[Position, chess.Move] | None = None
        self._fresh_for: Options | None = None
        self._search: Search | None = None
        self._history = [GAME.position()]
        self._moves: list[str] = []
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "uci": self._introduce,
            "isready": self._get_ready,
            "setoption": self._settings.set,
            "ucinewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": self._stop,
            "ponderhit": self._ponder_hit,
            "debug": lambda _: None,
        }

    def handle(self, line: str) -> bool:
        """Carry out a line, and say whether to go on. Words before a command are passed over."""
        words = line.split()
        for index, word in enumerate(words):
            if word == "quit":
                return False
            if word in self._commands:
                try:
                    self._commands[word](words[index + 1 :])
                except InputError as error:
                    self._send(f"info string {word}: {error}")
                return True
        if words:
            self._send("info string unknown command")
        return True

    def close(self) -> None:
        self._stop([])
        self._builder.close()
        self._compiler.close()

    def _send(self, line: str) -> None:
        with self._writing:
            self._write(line)

    def _introduce(self, _: list[str]) -> None:
        names = [f"id name {self._name}", "id author the Plyboard project"]
        self._send("\n".join([*names, *self._settings.declarations(), "uciok"]))
        if self._compiler.notice:
            self._send(f"info string {self._compiler.notice}")

    def _get_ready(self, _: list[str]) -> None:
        if self._search is None or not self._search.is_running:
            self._ready_searcher()
        self._send("readyok")

    def _ready_searcher(self) -> Searcher[Position, chess.Move]:
        """Wait for the first compile, and clear the hash table for a new game or a new size."""
        while not self._compiler.wait(GAME.name, _POLL_SECONDS):
            pass
        searcher = self._searcher = self._searcher or GAME.searcher()
        memory = replace(self._settings.options, lines=1)
        if self._fresh_for != memory:
            try:
                warm_up(GAME, searcher, memory)
            except MemoryError:
                if memory.hash_megabytes <= Options().hash_megabytes:
                    raise
                self._send("info string not enough memory: Hash is back at its default")
                self._settings.set(f"name Hash value {Options().hash_megabytes}".split())
                return self._ready_searcher()
            self._fresh_for = memory
        return searcher

    def _new_game(self, _: list[str]) -> None:
        self._stop([])
        self._fresh_for = None

    def _set_position(self, words: list[str]) -> None:
        """After a bad position there is none: a move for the one before might be played."""
        history, known = self._history, self._moves
        self._history, self._moves = [], []
        end = words.index("moves") if "moves" in words else len(words)
        start, moves = self._start(words[:end]), words[end + 1 :]
        # A game's moves all come again at each turn, and reading them would cost clock time.
        same_rules = history and history[0].board.chess960 == start.board.chess960
        if not (same_rules and history[0] == start and moves[: len(known)] == known):
            history = [start]
        for text in moves[len(history) - 1 :]:
            history.append(GAME.after(history[-1], _read_move(history[-1], text)))
        self._history, self._moves = history, moves

    def _start(self, words: list[str]) -> Position:
        setup = Setup(CHESS960 if self._settings.chess960 else STANDARD)
        match words:
            case ["startpos"]:
                return GAME.position(None, setup)
            case ["fen", *fields]:
                return GAME.position(" ".join(fields), setup)
        raise InputError("expected startpos or fen FEN, then any moves")

    def _go(self, words: list[str]) -> None:
        self._stop([])
        if not self._history:
            self._send(NO_MOVE)
            return
        position = self._history[-1]
        go = parse_go(words, position, self._settings.overhead)
        if level := self._settings.level:
            go = replace(go, limits=level_limits(level, go.limits))
        # The program decides when a game is drawn, and wants a move until then.
        all_moves = GAME.legal_moves(position) if GAME.outcome(self._history) else ()
        options, root_moves = self._settings.options, go.root_moves or all_moves
        if go.mate:
            options = replace(options, only=_NEVER_MISS_A_MATE)
        request = Request(
            tuple(self._history), go.limits, options, root_moves, self._settings.tablebase
        )
        is_move_wanted = not (go.infinite or go.ponder or go.mate or go.root_moves)
        book = self._settings.book if is_move_wanted and level is None else None
        if report := book_report(GAME, book, position, new_seed(), {}):
            self._send(f"info string book move\n{bestmove(report)}")
            return
        self._search = Search(self._ready_searcher(), request, go, self._send, level)

    def _stop(self, _: list[str]) -> None:
        if self._search is not None:
            self._search.stop()

    def _ponder_hit(self, _: list[str]) -> None:
        if self._search is not None:
            self._search.ponder_hit()


def _read_move(position: Position, text: str) -> chess.Move:
    """Programs send a null move to ask what a side threatens."""
    if text == chess.Move.null().uci() and not position.board.is_check():
        return chess.Move.null()
    return GAME.parse_move(position, text)
