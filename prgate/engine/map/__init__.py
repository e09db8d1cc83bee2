"""Draws the map of a change. `outline` parses, within the inspection; the rest is for `decide`, and does not."""
