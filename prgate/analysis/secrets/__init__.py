"""Finds credentials: a quick screen for what could be one, and Kingfisher for what is."""
