"""One folder a language: its lowering and its module lookup."""
