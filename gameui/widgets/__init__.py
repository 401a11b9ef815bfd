"""Widgets are functions: each frame they draw themselves and tell the `Ui` what input they take."""
