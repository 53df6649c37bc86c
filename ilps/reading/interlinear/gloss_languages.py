"""Which of the languages that a file is glossed in gives the glosses."""

from collections.abc import Sequence

from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.options import ReadOptions
from ilps.reading.tiers import listing, short_code

_MAX_LANGUAGES = 1000


class GlossLanguages:
    """Chooses among the languages of a file's glosses: the one asked for, English, or the first."""

    def __init__(self, options: ReadOptions) -> None:
        self.wanted = short_code(options.gloss_lang or "")
        self.seen: dict[str, None] = {}

    def choose(self, present: Sequence[str]) -> str:
        self.seen |= dict.fromkeys(filter(None, present[:_MAX_LANGUAGES]))
        if self.wanted and any(present):
            return self.wanted
        return next((code for code in ("en", *self.seen) if code in present), "")

    def report(self, warnings: Warnings) -> None:
        """Refuse a missing language, or say which was used. Call it after the last gloss."""
        if self.wanted and self.seen and self.wanted not in self.seen:
            cause = f"no glosses are in {listing([self.wanted])}. They are in {listing(self.seen)}."
            raise InputError(cause, "Name one of these with $gloss_lang.")
        if not self.wanted and len(self.seen) > 1:
            cause = f"The glosses are in {listing(self.seen)}."
            used = listing([self.choose(list(self.seen))])
            warnings.add(f"{cause} Used {used} first.", "Choose another with $gloss_lang.")
