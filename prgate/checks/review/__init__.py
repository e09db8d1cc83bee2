"""Checks of the description and the people. They are cheap, and run on every decision."""
