"""What networks see: arrays of words, batches, language statistics and word contexts."""

from ilps.compiled import Kernel
from ilps.features.arrays import CancelCheck, Floats, Ints
from ilps.features.language import LanguageStatistics
from ilps.features.words import Batch, Words

__all__ = ["Batch", "CancelCheck", "Floats", "Ints", "Kernel", "LanguageStatistics", "Words"]
