"""Optional layers of words, each with the taggers and parsers that read it."""
