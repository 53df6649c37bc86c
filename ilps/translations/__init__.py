"""Free translations: parsing them, aligning their words, and projecting their tags and arcs."""
