"""Runs a repository's tests on both sides of a change."""
