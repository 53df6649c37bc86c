"""Cutting an input into windows, and into parts where its language changes."""
