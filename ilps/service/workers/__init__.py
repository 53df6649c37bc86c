"""The child processes that run jobs and retrain projects, and what supervises them."""
