"""Treebanks: getting them, holding them as arrays, and varying them for training."""
