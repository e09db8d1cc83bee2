"""Reads changes from git, unaffected by anyone's configuration or attributes."""
