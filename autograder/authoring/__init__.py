"""Tools for a lab's author: generate its files from the solution, and prove its checks."""
