"""What the App does in the background."""
