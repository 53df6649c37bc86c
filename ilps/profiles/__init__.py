"""Learning a user's language: making profiles, and choosing what to correct next."""
