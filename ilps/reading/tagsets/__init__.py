"""From the parts of speech that people write to UPOS."""
