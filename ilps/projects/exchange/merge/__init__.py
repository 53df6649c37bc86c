"""The three-way merge of a file's sentences with a project's, and the conflicts that it leaves."""
