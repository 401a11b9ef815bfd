"""Experiments on the real search: its tree, comparisons, lessons and learning. No kernels."""
