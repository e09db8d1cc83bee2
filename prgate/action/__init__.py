"""The GitHub Action: an event in; a summary, annotations and outputs out."""
