"""Runs compiled games. It knows no game and imports only the standard library, so it can be copied anywhere.

Start with `kernel/`. From outside, import `for_compiler` or `for_tools`.
"""
