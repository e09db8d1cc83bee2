"""What `prgate init` and `prgate doctor` do."""
