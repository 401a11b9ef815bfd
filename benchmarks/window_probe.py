"""Runs the app with a stopwatch around each frame, for `benchmarks.window`. Prints JSON."""

import json
import resource
import sys
import time
from functools import partial

from gameui import app  # First, since it keeps pygame's greeting out of the output.

# isort: split

from gameui.shell import Shell
from tests.window.records import record_of

ENGINE = "time=1"


def follow(script, start=None):
    """Run the app while a generator is sent each frame's wall and CPU seconds, if it is drawn."""
    frame, steps = Shell.frame, None

    def timed_frame(shell):
        nonlocal steps
        if steps is None:
            steps = script(shell)
            next(steps)
        started, used = time.perf_counter(), time.thread_time()
        drawn = frame(shell)
        took = (time.perf_counter() - started, time.thread_time() - used)
        try:
            steps.send(took if drawn else None)
        except StopIteration as end:
            print(json.dumps(end.value))
            shell.running = False
        return drawn

    Shell.frame = timed_frame
    app.run(start)


def first_thought(shell):
    while not shell.screen.sitting.thoughts:
        yield
    return {"at": time.time(), "cpu": time.process_time()}


def frames(seconds, names, shell):
    found = {}
    for name in names:
        found[f"{name}, engine against engine"] = yield from engines_at_play(shell, name, seconds)
    return {"frames": found, "bytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024}


def engines_at_play(shell, name, seconds):
    """The frames drawn from the first thought on, over as many games as the time allows."""
    shell.play(record_of(name, ENGINE, ENGINE))
    yield from first_thought(shell)
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        if shell.screen.table.outcome:
            shell.play(record_of(name, ENGINE, ENGINE))
        if frame := (yield):
            times.append(frame)
    return times


if __name__ == "__main__":
    if sys.argv[1] == "thought":
        follow(first_thought, record_of(sys.argv[2], ENGINE, ENGINE))
    else:
        follow(partial(frames, float(sys.argv[2]), sys.argv[3:]))
