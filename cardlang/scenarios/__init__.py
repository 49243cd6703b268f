"""Runs the scenarios that designers write beside their cards."""
