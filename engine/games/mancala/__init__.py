"""Mancala: six-pit Kalah."""
