"""Reads a pull request's description."""
