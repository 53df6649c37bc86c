"""Annotation projects."""
