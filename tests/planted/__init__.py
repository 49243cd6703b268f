"""Mistakes planted in the shipped cards, to measure the linter."""
