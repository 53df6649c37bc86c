"""Checked cells that differ from similar words' cells, or from a held-out model's prediction."""
