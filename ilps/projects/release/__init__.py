"""From a project's checked sentences to a treebank that UD can take."""
