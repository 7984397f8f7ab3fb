"""`labkit mark`: pages for marking by eye, and the files of marks that come back."""
