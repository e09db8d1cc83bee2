"""A pull request's description and its people."""
