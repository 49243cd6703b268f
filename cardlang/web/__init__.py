"""The studio's server. Its page is built from the top-level folder `web` into `static`."""
