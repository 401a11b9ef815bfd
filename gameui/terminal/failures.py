"""Turns whatever ends a command early into one line and an exit status."""

import os
import sys
from collections.abc import Callable

from engine.errors import InputError
from gameui.terminal.display import one_line

MISTAKE = 2
INTERRUPTED = 130
PIPE_CLOSED = 1


def complain(message: object) -> None:
    """Write one line on standard error."""
    print("plyboard:", one_line(message), file=sys.stderr, flush=True)


def exit_status(command: Callable[[], int]) -> int:
    try:
        status = command()
        if sys.stdout is not None:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except InputError as error:
        complain(error)
    except OSError as error:
        _drop_output()
        complain(
            f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        )
    else:
        return status
    return MISTAKE


def _drop_output() -> None:
    """Python flushes again as it exits, and would report the same failure with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
