"""Which of the languages that a file is glossed in gives the glosses."""

from collections import Counter

from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.options import ReadOptions
from ilps.reading.tiers import listing, short_code

# English is preferred while it has this share of the glosses that the fullest language has.
_NEARLY_ALL = 0.8


class GlossLanguages:
    """Chooses the language that was asked for, or else by how many glosses each has in the file.

    In `counts`, "" stands for an unknown language.
    """

    def __init__(self, counts: Counter[str], options: ReadOptions, warnings: Warnings) -> None:
        self.wanted = short_code(options.gloss_lang or "")
        self.counts = +counts
        known = [code for code in self.counts if code]
        if self.wanted and known and self.wanted not in known:
            cause = f"no glosses are in {listing([self.wanted])}. They are in {listing(known)}."
            raise InputError(cause, "Name one of these with $gloss_lang.")
        if not self.wanted and len(known) > 1 and (used := self.choose(self.counts)):
            cause = f"The glosses are in {listing(known)}. Used {listing([used])} first."
            warnings.add(cause, "Choose another with $gloss_lang.")

    def choose(self, counts: Counter[str]) -> str:
        """For a part of the file. A language in which it has only stray glosses is passed over."""
        if self.wanted and any(+counts):
            return self.wanted
        most = max(counts.values(), default=0)
        return max((code for code in counts if 2 * counts[code] > most), key=self._rank, default="")

    def _rank(self, code: str) -> tuple[float, bool]:
        is_english = code == "en"
        return self.counts[code] / (_NEARLY_ALL if is_english else 1), is_english
