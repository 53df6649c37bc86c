"""The changesets through which every change to a project is stored, and undone."""
