"""Merging the trees of other systems."""
