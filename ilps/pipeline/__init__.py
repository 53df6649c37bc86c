"""Options, methods, the one object that front ends call, its stream and its results."""
