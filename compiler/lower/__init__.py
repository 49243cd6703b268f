"""Turns the IR into a few plain operations on the runtime's state. `terms.py` and `operations.py` define them."""
