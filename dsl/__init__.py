"""From the text of a file to its syntax tree. Nothing here knows what a name means."""
