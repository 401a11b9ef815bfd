"""A UCI engine with the fault that its first argument names. It notes its process id in a file."""

import os
import sys
import time
from pathlib import Path

fault, note = sys.argv[1:]
Path(note).write_text(str(os.getpid()))
for line in sys.stdin:
    word = line.split()[0]
    if fault == "mute" or (fault, word) == ("hangs", "go"):
        time.sleep(60)
    elif word in ("uci", "isready"):
        print("uciok" if word == "uci" else "readyok", flush=True)
    elif word == "go" and fault == "dies":
        sys.exit(3)
    elif word == "go" and fault == "slow":
        time.sleep(0.3)
        print("bestmove a2a3", flush=True)
    elif word == "go":
        print(f"bestmove {fault}", flush=True)
