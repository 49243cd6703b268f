"""The language's wording as one table, and the matcher that reads sentences by it."""
