"""Plyboard's entry points. With no arguments, `plyboard` opens the window."""

import sys


def main() -> None:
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
