"""Which of the project's own modules, names and attributes exist."""
