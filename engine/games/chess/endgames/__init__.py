"""Endgame tables: our own, of distance to mate, and a user's Syzygy files."""
