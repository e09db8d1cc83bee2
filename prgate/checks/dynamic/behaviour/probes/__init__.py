"""Compares what a program answers before and after a change."""
