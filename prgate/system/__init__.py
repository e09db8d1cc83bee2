"""Git, processes and files: everything that touches the machine."""
