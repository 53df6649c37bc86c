"""What the formats with rows and columns share: cells, rows of words, and workbooks."""
