"""Turns the sums of a run into figures with intervals, and flags."""
