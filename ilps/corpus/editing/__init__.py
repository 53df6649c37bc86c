"""Splitting, merging and moving words and sentences, with all that their rows hold."""
