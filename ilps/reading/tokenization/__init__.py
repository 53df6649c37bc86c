"""Plain text into words and sentences."""
