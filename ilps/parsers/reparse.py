"""Reparsing (Sagae and Lavie 2006): trees vote for their arcs, and the best tree wins."""

import numpy as np

from ilps.parsers.protocol import Scores
from ilps.parsers.spanning_tree import best_trees
from ilps.parsers.words import Ints


def own_trees(scores: Scores) -> Ints:
    """One parser's most probable trees."""
    return best_trees(np.log(scores.arcs + np.float32(1e-12)))
