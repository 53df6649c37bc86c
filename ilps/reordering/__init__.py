"""Rewriting a treebank in another language's word order, by trigrams and arcs' directions."""
