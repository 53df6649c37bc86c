"""A stored profile, made ready for parsing."""

from dataclasses import replace
from functools import partial

import numpy as np

from ilps.decoding.trees import Labels
from ilps.features.spelling import Lexicon
from ilps.models import RankerInput
from ilps.morphology.model import Morphology
from ilps.parsers.biaffine import BiaffineParser
from ilps.parsers.correction import Correction
from ilps.pipeline.engine import Engine
from ilps.pipeline.profile_models import ProfileModels
from ilps.profiles.file import FORMAT, Profile, read_stored
from ilps.profiles.fitting import fit_tags, fit_trees


class LoadedProfile(ProfileModels):
    """One of an earlier format, or that was fitted to another bundle, is fitted again.

    So a change to the features of its tagger or correction needs a new format, but no conversion.
    """

    def __init__(self, profile: Profile, engine: Engine) -> None:
        if profile.format < FORMAT or profile.bundle not in ("", engine.bundle.digest):
            profile = replace(fit_trees(fit_tags(profile, engine), engine), format=FORMAT)
        super().__init__(profile.lang, profile.local_tagger(), gloss_map=profile.gloss_map)
        self.tag_map = profile.tag_map
        self.stored, self.confidence_shift = profile, profile.confidence_shift
        self.morphology = Morphology.unpack(profile.morphology)
        self.alignment_counts = profile.alignment_counts()
        self.read_sentences = partial(read_stored, profile.sentences)
        if profile.labels:
            self.labels = Labels(profile.labels)
        if profile.parser:
            encode = Lexicon(profile.lexicon).encode
            self.parser = BiaffineParser(
                profile.parser, lexical=lambda batch: encode(batch.words.forms, batch.positions)
            )
        if profile.correction:
            # In a project, the tuned parser may be older than the correction, with other labels.
            self.correction = Correction.unpack(profile.correction).after(self.labels.names)
            self.labels = self.correction.labels
        if words := profile.tagged_words():
            measured = np.array(profile.measured, np.float32) if profile.measured else None
            self.ranker_input = RankerInput(words, engine.bundle, measured)
