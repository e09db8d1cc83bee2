"""Checks that read the change and run none of it."""
