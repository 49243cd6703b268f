"""Fits the default bot to a game by self-play, and keeps its weights."""
