"""Parsers, and the algorithms that turn their scores into trees.

Arc scores have the shape `[dependent, head]`. Row 0 is the first word; column 0 is the root.
"""
