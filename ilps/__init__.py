"""Dependency trees for languages that have no parser."""

__version__ = "0.1.0"
