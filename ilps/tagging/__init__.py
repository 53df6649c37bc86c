"""UPOS tags for words that come without them."""
