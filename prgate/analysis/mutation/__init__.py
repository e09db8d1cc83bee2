"""Breaks changed lines on purpose."""
