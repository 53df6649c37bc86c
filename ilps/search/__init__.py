"""Searching and rewriting any sentences, with a subset of Grew's syntax."""
