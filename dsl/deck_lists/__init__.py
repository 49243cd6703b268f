"""Reads deck lists, as people and deck builders write them."""
