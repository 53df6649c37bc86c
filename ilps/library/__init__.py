"""What every front end calls: the pipeline, with profiles by name."""
