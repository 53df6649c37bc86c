"""Lemmas and FEATS: first drafts from the glosses, and the models that a profile learns."""
