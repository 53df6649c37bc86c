"""Work that outlasts a request: queued in SQLite, and run in a process of its own."""
