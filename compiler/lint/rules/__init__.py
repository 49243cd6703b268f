"""One warning a file. Its page, with why it matters and its examples, needs a game's words: see cardlang/pages."""
