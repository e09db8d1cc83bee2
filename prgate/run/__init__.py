"""Throw-away copies of the project, and the environment in which its code runs."""
