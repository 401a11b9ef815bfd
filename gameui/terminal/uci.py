"""`plyboard uci`."""

import contextlib
import sys

lazy from engine.play.uci.server import Server
lazy from gameui.terminal.output import input_lines, version


def uci() -> None:
    """Be a UCI engine for another chess program."""

    def send(line: str) -> None:
        sys.stdout.write(line + "\n")
        sys.stdout.flush()

    with contextlib.closing(Server(send, f"Plyboard {version()}")) as server:
        for line in input_lines():
            if not server.handle(line):
                break
