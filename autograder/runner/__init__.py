"""Runs a student's file in a process of its own, and brings back plain data.

`inside/` is the code of that process. Nothing that it sends is trusted.
"""
