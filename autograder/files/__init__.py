"""Writing whole files, reading other people's, archives and locks: one of each."""
