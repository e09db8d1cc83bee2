"""Inspects a change (expensive, cached) and decides on it (pure)."""
