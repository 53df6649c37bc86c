"""Checked cells that differ from their like, or from what a model that has not seen them says."""
