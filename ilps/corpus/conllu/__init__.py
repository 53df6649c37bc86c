"""Reading and writing CoNLL-U and CoNLL-U Plus."""
