"""What the command line, the language server and the Python API all call. Nothing here knows a terminal."""
