"""What routes have in common: guarding, reading requests, and writing answers and errors."""
