"""One module a runner. Each has `run(workspace, copy, selection) -> Report`."""
