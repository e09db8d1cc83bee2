"""What the App answers over HTTP."""
