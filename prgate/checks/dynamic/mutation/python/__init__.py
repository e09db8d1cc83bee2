"""Mutants of Python, tried in forks of pytest."""
