"""Tests of `cardlang sim`."""
