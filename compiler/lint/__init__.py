"""Design warnings, on a program that has no errors. Each file in rules/ is one warning."""
