"""The networks that parse, rank parsers and make enhanced graphs, and the steps that train them."""
