"""Writes a checked program as Python modules."""
