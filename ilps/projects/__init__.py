"""Projects: a text whose draft trees a person corrects, and which learns from the checked ones."""
