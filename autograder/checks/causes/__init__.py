"""Looks for the evidence that turns a failure into a line to fix."""
