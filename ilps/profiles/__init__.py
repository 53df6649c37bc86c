"""Profiles: their file and store, how they are learnt and loaded, and what to correct next."""
