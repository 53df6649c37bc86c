"""The lexicon of a project: listing its words, changing its entries, and its files."""
