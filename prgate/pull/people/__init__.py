"""Who wrote, owns and approved a change."""
