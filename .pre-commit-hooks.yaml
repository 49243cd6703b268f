# A set may span files and use other sets, so lint gets the whole folder and not only the files that changed.
- id: cardlang-lint
  name: cardlang lint
  description: Find the mistakes in cards, rules and decks.
  entry: cardlang lint --skip-ignored
  args: [.]
  language: python
  files: (?i)\.(cards|deck|txt|dek|dck|cod)$|(^|/)cardlang\.toml$
  pass_filenames: false
- id: cardlang-fmt
  name: cardlang fmt
  description: Lay out card files in the standard way.
  entry: cardlang fmt
  language: python
  files: (?i)\.cards$
