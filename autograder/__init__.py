"""The labkit autograder. docs/architecture.md explains how its parts fit."""
