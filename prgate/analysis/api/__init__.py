"""What a published Python package promises its users."""
