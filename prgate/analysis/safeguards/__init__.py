"""A project's own checks: the settings of its tools, and the commands that its CI runs."""
