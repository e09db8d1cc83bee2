"""The GitHub App: its webhook and pages, its background work, and what it stores."""
