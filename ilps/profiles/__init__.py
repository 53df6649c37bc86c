"""Profiles: what was learnt about a user's language, stored under a name."""
