"""Runs the searches of `plyboard analyse`, and writes what they find."""

import threading
from collections.abc import Iterator
from typing import Any

from engine.errors import InputError
from engine.games.game import AnyGame
from engine.play.engine_thread import EngineThread
from engine.play.job import Job
from engine.play.players import Player
from engine.search.report import Line, Report
from gameui.terminal.output import POLL_SECONDS, print_json
from gameui.terminal.positions import why_no_move
from gameui.terminal.upkeep import mend_tables, wait_for_compile

_ROW = "{:>5}  {:>8}  {:>13}  {:>8}  {}"


class Analyst:
    """Searches each position afresh. The search has its own thread, so Ctrl+C is heard."""

    def __init__(self, game: AnyGame, player: Player, as_json: bool) -> None:
        self._game, self._player, self._as_json = game, player, as_json
        self._news = threading.Event()
        self._engine = EngineThread(self._news.set)
        self._answered = False

    def answer(self, position: Any) -> None:
        wait_for_compile(self._game)
        job = Job(self._game, self._player, (position,))
        self._engine.prepare(job)
        list(self._reports())
        self._engine.ask(job)
        if self._as_json:
            print_json(_fields(self._game, position, list(self._reports())[-1]))
        else:
            self._show(position)
        self._answered = True
        mend_tables()

    def close(self) -> None:
        self._engine.close()

    def _reports(self) -> Iterator[Report[Any]]:
        while self._engine.busy:
            self._news.wait(POLL_SECONDS)
            self._news.clear()
            for answer in self._engine.poll():
                if answer.error:
                    raise InputError(str(answer.error))
                if answer.report:
                    yield answer.report

    def _show(self, position: Any) -> None:
        game, shown = self._game, None
        print("\n" * self._answered + game.encode(position))
        print(_ROW.format("depth", "seconds", "nodes", "score", "line"), flush=True)
        for report in self._reports():
            if shown is None or report.depth != shown.depth:
                print(*_rows(game, position, report), sep="\n", flush=True)
            shown = report
        assert shown is not None
        print(*_verdict(game, position, shown), sep="\n", flush=True)


def _rows(game: AnyGame, position: Any, report: Report[Any]) -> Iterator[str]:
    work = [report.depth, f"{report.seconds:.3f}", f"{report.nodes:,}"]
    for line in report.finding.lines:
        moves = (", " if game.has_dice else " ").join(game.line_texts(position, line.moves))
        yield _ROW.format(*work, game.score_text(line), moves).rstrip()
        work = ["", "", ""]


def _verdict(game: AnyGame, position: Any, report: Report[Any]) -> Iterator[str]:
    for name, figures in {**report.finding.facts, "chances": report.best.chances}.items():
        if figures:
            named = (f"{key.replace('_', ' ')} {value:.3f}" for key, value in figures.items())
            yield f"{name.capitalize()}: {', '.join(named)}"
    move = _move(game, position, report.best)
    if move is None:
        yield why_no_move(game, position)
        return
    side, score = game.side_names[game.mover(position)], game.score_text(report.best)
    known = _known_outcome(game, position, report)
    proof = f", {known}, proved by {report.finding.source}" if known else ""
    work = f"{report.nodes:,} nodes in {report.seconds:.3f} s"
    yield f"Best move: {game.move_text(position, move)} ({score} for {side}{proof}; {work})"


def _known_outcome(game: AnyGame, position: Any, report: Report[Any]) -> str | None:
    is_known = report.finding.proved and _move(game, position, report.best) is not None
    return game.proved_text(report.best) if is_known else None


def _move(game: AnyGame, position: Any, line: Line[Any]) -> Any:
    """None before the roll, after a blocked one, and when the game is over."""
    if not line.moves or game.may_roll(position) or game.is_pass(line.moves[0]):
        return None
    return line.moves[0]


def _line_fields(game: AnyGame, position: Any, line: Line[Any]) -> dict[str, Any]:
    texts = game.line_texts(position, line.moves)
    return {
        "move": None if _move(game, position, line) is None else texts[0],
        "score": int(line.score) if line.score == int(line.score) else float(line.score),
        **({"mate": line.mate} if game.has_mate else {}),
        **({"chances": line.chances} if line.chances else {}),
        "line": texts,
    }


def _fields(game: AnyGame, position: Any, report: Report[Any]) -> dict[str, Any]:
    lines = [_line_fields(game, position, line) for line in report.finding.lines]
    move = _move(game, position, report.best)
    return {
        "position": game.encode(position),
        **lines[0],
        "after": None if move is None else game.encode(game.after(position, move)),
        "proved": report.finding.proved,
        "outcome": _known_outcome(game, position, report),
        "source": report.finding.source,
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.seconds,
        "lines": [line for line in lines if line["move"] is not None],
        **report.finding.facts,
    }
