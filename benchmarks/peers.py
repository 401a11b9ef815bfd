"""Finds the programs that the benchmarks measure against."""

import chess.engine

from engine.play.outside import find_program


def peer_path(name: str) -> str:
    found = find_program(name)
    if found is None:
        raise SystemExit(f"{name} is not installed")
    return found[0]


def open_peer(name: str) -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci(peer_path(name))
