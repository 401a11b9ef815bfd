"""Trained weights, books and sounds, each made by a Plyboard command."""
