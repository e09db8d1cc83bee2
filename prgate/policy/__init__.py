"""Loads, selects and lints the rulebook."""
