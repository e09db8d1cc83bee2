"""The parts of the sast check. docs/security-scanning.md says how they fit together."""
