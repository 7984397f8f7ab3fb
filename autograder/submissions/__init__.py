"""From a folder, an archive or an LMS download to each person's files, and the program in them."""
