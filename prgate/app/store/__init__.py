"""What the App keeps, on SQLite or PostgreSQL."""
