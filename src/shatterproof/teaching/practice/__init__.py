"""The practice page: writing the site, and in `browser` the Python that the page runs."""
