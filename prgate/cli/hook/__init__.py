"""What `prgate hook` does. It starts before every edit and command, so it loads the engine only when it must."""
