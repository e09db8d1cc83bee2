"""Tests and their assertions, read the same way in every supported language."""
