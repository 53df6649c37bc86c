"""The networks that guess UPOS, and the steps that train them."""
