"""The Lab: views of the real search, around one position."""
