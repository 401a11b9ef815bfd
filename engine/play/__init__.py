"""Games in progress: records, players, clocks, matches and the engine thread."""
