"""The parts beside a board. Each draws plain values and serves every game."""
