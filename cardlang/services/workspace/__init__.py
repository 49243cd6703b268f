"""The files that a designer is working on, and their mistakes."""
