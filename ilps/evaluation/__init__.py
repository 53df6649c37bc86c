"""Scoring methods against gold trees: oracles, significance and reports."""
