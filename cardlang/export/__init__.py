"""Cards as data, as a gallery, on paper and on a virtual table."""
