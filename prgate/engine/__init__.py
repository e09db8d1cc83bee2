"""Inspects a change (expensive, cached) and decides on it (deterministic)."""

uses_workers = False
"""Whether checks run in worker processes, within limits on memory and time. prgate's programs turn this on.

Tests and profilers that call the engine leave it off, and the checks then run in their own process.
"""
