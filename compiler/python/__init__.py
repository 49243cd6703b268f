"""Prints a lowered program as Python. A designer's words reach it only as escaped literals or plain ASCII names."""
