"""Calls of the changed functions, made on both sides and compared."""
