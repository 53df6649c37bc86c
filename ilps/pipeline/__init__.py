"""From sentences to trees: options, methods, the engine, its plans, its stream and results."""
