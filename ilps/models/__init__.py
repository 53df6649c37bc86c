"""The rankers, which score every parser of the pool for an input."""
