"""Plyboard's entry points. With no arguments, `plyboard` opens the window."""

import os
import sys


def main() -> None:
    # NumPy's own threads spin while they wait, which starves ours on busy cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gameui.terminal.failures import exit_status

    sys.exit(exit_status(_command if sys.argv[1:] else _window))


def uci() -> None:
    """For chess programs that can start an engine, but cannot give it an argument."""
    sys.argv.insert(1, "uci")
    main()


def _command() -> int:
    from gameui.terminal.commands import run

    return run(sys.argv[1:])


def _window() -> int:
    from gameui.app import run

    run()
    return 0


if __name__ == "__main__":
    main()
