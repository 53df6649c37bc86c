"""A stored profile, made ready for parsing."""

import numpy as np

from ilps.bundle import Bundle
from ilps.decoding.trees import Labels
from ilps.features.spelling import Lexicon
from ilps.models import RankerInput
from ilps.parsers import Parser
from ilps.parsers.biaffine import BiaffineParser
from ilps.parsers.correction import Correction
from ilps.profiles.file import Profile
from ilps.profiles.fitting import fit_tags, fit_trees


class LoadedProfile:
    """A profile, made ready for use with one bundle."""

    def __init__(self, profile: Profile, bundle: Bundle) -> None:
        if profile.bundle not in ("", bundle.digest):
            profile = fit_trees(fit_tags(profile, bundle), bundle)
        self.stored = profile
        self.labels = Labels(profile.labels) if profile.labels else Labels()
        self.parser: Parser | None = None
        if profile.parser:
            self.parser = BiaffineParser(profile.parser, Lexicon(profile.lexicon))
        self.tagger = profile.local_tagger()
        self.correction: Correction | None = None
        if profile.correction:
            # In a project, the tuned parser may be older than the correction, with other labels.
            self.correction = Correction.unpack(profile.correction).after(self.labels.names)
            self.labels = self.correction.labels
        words, measured = profile.tagged_words(), np.array(profile.measured, "f")
        self.ranker_input = (
            RankerInput(words, bundle, measured if profile.measured else None) if words else None
        )
