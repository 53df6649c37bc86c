"""How good the trees, tags and words are."""
