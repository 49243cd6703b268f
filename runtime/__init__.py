"""Runs compiled games. It knows no game and imports only the standard library, so it can be copied anywhere."""
