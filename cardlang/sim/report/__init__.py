"""The results in words, and as a web page."""
