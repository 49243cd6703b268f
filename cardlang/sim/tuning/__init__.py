"""Proposes the smallest changes to numbers that bring cards, and seats, into range."""
