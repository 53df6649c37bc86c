"""Drafting sentences, and learning from the checked ones."""
