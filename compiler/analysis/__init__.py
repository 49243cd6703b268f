"""What can be known of a checked program. Lint, rules text and code generation share it."""
