"""Learns how a repository runs its tests, from its CI, its manifests and its version files."""
