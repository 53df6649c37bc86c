"""What a project stores: its SQLite file, and the sentences, texts and entries in it."""
