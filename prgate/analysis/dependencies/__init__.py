"""What Python, npm and Go projects depend on, and where it comes from."""
