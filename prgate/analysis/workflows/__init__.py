"""The weaknesses of GitHub workflows and actions."""
