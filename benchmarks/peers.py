"""Finds the programs that the benchmarks measure against."""

import os
import shutil

import chess.engine


def peer_path(name: str) -> str:
    # Debian keeps games in a folder that is not on every PATH.
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    if found is None:
        raise SystemExit(f"{name} is not installed")
    return found


def open_peer(name: str) -> chess.engine.SimpleEngine:
    return chess.engine.SimpleEngine.popen_uci(peer_path(name))
