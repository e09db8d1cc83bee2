"""The shell scripts that a repository keeps in CI files, task runners' files, Dockerfiles and script files."""
