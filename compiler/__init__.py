"""From syntax trees to a checked program, and from that to Python and to rules text. It reads no files."""
