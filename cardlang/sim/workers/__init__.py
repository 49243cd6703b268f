"""Plays the games of a job: here, in other processes, or on a cluster."""
