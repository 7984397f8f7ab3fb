"""A lab as a static web folder, in which a student edits, runs, checks and hands in."""
