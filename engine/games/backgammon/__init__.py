"""Backgammon: rules, notation, evaluations, the cube, and learning from self-play."""
