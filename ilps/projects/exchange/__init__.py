"""Files that leave a project, and those that come in: exports, new texts and three-way merges."""
