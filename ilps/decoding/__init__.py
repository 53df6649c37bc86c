"""From scores to trees: merging, the decoders, UD's rules and confidence.

Arc scores have the shape `[dependent, head]`. Row 0 is the first word; column 0 is the root.
"""
