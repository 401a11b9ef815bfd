"""Import, export, search, saving and review, on made-up games in a temporary folder.

python -m benchmarks.library [--games N] [--library N] [--kills N] [--skip-review]
"""

import argparse
import io
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path

import chess
import chess.pgn
from msgspec.structs import replace

from engine.play.compiler import Compiler
from engine.play.processes import SPAWN, follow_parent
from engine.play.record import Ply, Record
from engine.play.review import Reviewer
from saves.autosave import Autosave
from saves.files import game_text, write_games
from saves.importing import Import
from saves.library import Library
from saves.rows import row_from

PLIES = 80
DISTINCT_GAMES = 200
LONG_GAME_PLIES = 1000
FRAME_SECONDS = 1 / 60
FRAME_WORK_SECONDS = 0.004
SEARCHES = ("", "player 4711", "open 2026 1/2", "nobody")


def random_games() -> list[Record]:
    """Random moves make a hard review, too: nearly every one needs a second search."""
    chance, games = random.Random(1), []
    while len(games) < DISTINCT_GAMES:
        board, plies = chess.Board(), []
        while len(plies) < PLIES and not board.is_game_over():
            plies.append(Ply(board.san_and_push(chance.choice(list(board.legal_moves)))))
        if len(plies) == PLIES:
            games.append(Record("chess", chess.STARTING_FEN, plies=tuple(plies)))
    return games


def named(games: list[Record], count: int) -> Iterator[Record]:
    for number in range(count):
        tags = {"Event": f"Open {number // 100}", "Date": f"{1950 + number % 77}.01.01"}
        names = (f"Player {number}", f"Rival {number % 977}")
        yield replace(games[number % len(games)], names=names, tags=tags)


@contextmanager
def timed(label: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    print(f"{label}: {(time.perf_counter() - started) * 1000:,.0f} ms", flush=True)


def spread(seconds: list[float]) -> str:
    median, high = statistics.median(seconds), sorted(seconds)[len(seconds) * 99 // 100]
    return f"median {median * 1e3:.1f}, 99% {high * 1e3:.1f}, worst {max(seconds) * 1e3:.1f} ms"


def files(folder: Path, games: list[Record], count: int) -> None:
    """While the import runs, this thread stands in for a window that draws and saves moves."""
    path = folder / "games.pgn"
    with timed(f"export {count:,} games"):
        write_games(path, list(named(games, count)))
    frames = []
    with Library(folder / "import.sqlite3") as library, timed(f"import {count:,} games"):
        job, autosave = Import(library, [path]), Autosave(library)
        while not job.wait(FRAME_SECONDS):
            started, work = time.perf_counter(), time.thread_time() + FRAME_WORK_SECONDS
            autosave.save(games[0])
            while time.thread_time() < work:
                pass
            frames.append(time.perf_counter() - started)
        autosave.close()
        assert len(job.results[0].ids) == count, job.results[0].error
    print(f"  frames of 4 ms of work and a save meanwhile: {spread(frames or [0])}")
    text = io.StringIO("".join(map(game_text, games)))
    started = time.perf_counter()
    while chess.pgn.read_game(text):
        pass
    each = (time.perf_counter() - started) / len(games)
    print(f"  python-chess, only reading, scaled from {len(games)}: {each * count * 1e3:,.0f} ms")


def large_library(folder: Path, games: list[Record], count: int) -> None:
    path = folder / "large.sqlite3"
    with Library(path) as library:
        library.add_imported(map(row_from, named(games, count)))
    for text in SEARCHES:
        with timed(f"open {count:,} games, count and page {text!r}"), Library(path) as library:
            library.latest_unfinished()
            library.count(text)
            library.search(text, limit=100)
    with Library(path) as library:
        autosave, saves = Autosave(library), []
        for plies in range(LONG_GAME_PLIES):
            record = with_plies(plies)
            started = time.perf_counter()
            autosave.save(record)
            saves.append(time.perf_counter() - started)
    print(f"save each ply of {LONG_GAME_PLIES:,} there: {spread(saves)}")


def with_plies(count: int) -> Record:
    return Record("mancala", "", plies=(Ply("1", clock=61.5),) * count)


def write_forever(path: Path, pipe: Connection) -> None:
    follow_parent()
    library, game_id, plies = Library(path), None, 0
    while True:
        plies += 1
        game_id = library.save(with_plies(plies), game_id)
        pipe.send((game_id, plies))


def kills(folder: Path, count: int) -> None:
    path, chance, lost = folder / "killed.sqlite3", random.Random(1), 0
    for _ in range(count):
        ours, theirs = SPAWN.Pipe(duplex=False)
        writer = SPAWN.Process(target=write_forever, args=(path, theirs))
        writer.start()
        game_id, saved = ours.recv()
        time.sleep(chance.uniform(0, 0.1))
        writer.kill()
        writer.join()
        while ours.poll():
            game_id, saved = ours.recv()
        with Library(path) as library:
            lost += library.notice is not None or len(library.load(game_id).plies) < saved
    print(f"kills that lost a saved move: {lost} of {count}")


def review(record: Record) -> None:
    compiler = Compiler(games=[record.game])
    while not compiler.wait(record.game, 1):
        pass
    compiler.close()
    with timed(f"review {PLIES} plies of chess, with loading the engine"):
        reviewer = Reviewer(record)
        reviewer.wait()
    assert reviewer.review is not None, reviewer.error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="games to import")
    parser.add_argument("--library", type=int, default=100_000, help="games to search")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--skip-review", action="store_true")
    arguments, games = parser.parse_args(), random_games()
    with tempfile.TemporaryDirectory() as folder:
        files(Path(folder), games, arguments.games)
        large_library(Path(folder), games, arguments.library)
        kills(Path(folder), arguments.kills)
    if not arguments.skip_review:
        review(games[0])


if __name__ == "__main__":
    main()
