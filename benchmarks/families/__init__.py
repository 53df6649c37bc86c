"""The parser families, n-gram models and enhanced graphs."""
