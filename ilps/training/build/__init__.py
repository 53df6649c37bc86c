"""Building a bundle from a recipe: planning, running and caching the steps, then calibrating."""
