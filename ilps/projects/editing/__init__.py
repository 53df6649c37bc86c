"""Editing sentences and settings, with the suggestions and warnings that the editor shows."""
