"""Finds a class's submissions, and grades or records them on every core."""
