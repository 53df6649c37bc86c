"""Names for array types."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Hashes = NDArray[np.uint32]
# Called between batches. It may raise, to stop the work.
CancelCheck = Callable[[], None]
