"""Checks that run the change."""
