"""Sentences that come as JSON or as Python objects."""
