"""The meanings of statements and abilities."""
