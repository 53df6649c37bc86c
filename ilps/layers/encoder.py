"""The layer of `lexical`: a pretrained encoder's states, and their tagger and parser."""

import threading
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
import safetensors.numpy

from ilps.bundle import LEXICAL_ARRAYS, Bundle
from ilps.corpus.inventory import BLANK
from ilps.corpus.window import Window
from ilps.decoding.merging import Scores
from ilps.decoding.trees import Annotation
from ilps.encoder.files import find_encoder
from ilps.encoder.model import PretrainedEncoder
from ilps.features import Batch, Floats, Words
from ilps.features.states import EncoderStates, centre, sentence_forms, with_other_uses
from ilps.models.lexical import encoder_weights
from ilps.parsers.biaffine import BiaffineParser
from ilps.parsers.correction import Correction, learn_correction
from ilps.pipeline.methods import LEXICAL
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.run import LayerReader, Run, WeightedParser
from ilps.pipeline.samples import sample, tagged_views, trees_of
from ilps.pipeline.stream import Workers
from ilps.tagging.lexical import ENCODER_TAGGER, LexicalTagger, TagAdjustment

PARSER_FILE = "lexical_parser.onnx"
# A profile's words that the encoder reads, in each process that uses the two together.
_PROFILE_WORDS = 3_000
_TASK = 16  # sentences that a thread takes at a time


@dataclass(frozen=True)
class Tuning:
    """What a profile's sentences teach: their mean state, and how the tagger and parser err."""

    mean: Floats
    words: int = 0
    tags: TagAdjustment | None = None
    correction: Correction | None = None


class Encoder(LayerReader):
    """A service clears `downloads`, and sets a `refusal` unless it is to load the encoder."""

    methods, taggers = (LEXICAL.name,), (ENCODER_TAGGER,)

    def __init__(self, bundle: Bundle) -> None:
        super().__init__(bundle)
        self.downloads = True
        self.folder: Path | None = None  # a build's, in place of the user's
        self._lock = threading.Lock()
        self._models: LexicalModels | None = None
        if bundle.encoder:
            self.advice = 'The method "lexical", which needs a download, often guesses better.'
        else:
            cause = 'This bundle has no networks for the method "lexical".'
            self.refusal = cause, "Use the shipped bundle, or train one with [lexical]."

    def models(self) -> "LexicalModels":
        """Loaded on first use."""
        self.require()
        with self._lock:
            if self._models is None:
                folder = self.folder or find_encoder(self.bundle.encoder, download=self.downloads)
                self._models = LexicalModels(self.bundle, folder)
        return self._models

    def read(self, run: Run, window: Window, words: Words) -> Words:
        return words.with_layer(self.models().read(run, words))

    def parsers(self, run: Run) -> list[WeightedParser]:
        models = self.models()
        weight, tuning = partial(encoder_weights, regressor=models.regressor), models.tuning(run)
        return [
            WeightedParser(LEXICAL.name, models.parser, weight, (EncoderStates,), tuning.correction)
        ]


def lexical_parser(model: bytes) -> BiaffineParser:
    """The generalist that has learnt to read the encoder's states too."""
    return BiaffineParser(model, states=lambda b: b.words.layer(EncoderStates).states[b.positions])


class LexicalModels:
    """The encoder in a folder, and the bundle's networks that read its states."""

    def __init__(self, bundle: Bundle, folder: Path) -> None:
        self._encoder = PretrainedEncoder(folder)
        self._tagger = LexicalTagger(bundle.read(LexicalTagger.FILE))
        self.parser = lexical_parser(bundle.read(PARSER_FILE))
        arrays = safetensors.numpy.load(bundle.read(LEXICAL_ARRAYS))
        self._mean, self.regressor = arrays["mean"], arrays["regressor"]
        self._projections = [arrays[name].astype(np.float32) for name in ("parser", "tagger")]
        self._tunings = WeakKeyDictionary[ProfileModels, Tuning]()

    def read(self, run: Run, words: Words) -> EncoderStates:
        tuning = self.tuning(run)
        parts = [*self._projections, *([tuning.tags.of_states] if tuning.tags else [])]
        projected = self._states(run, words, projection := np.hstack(parts))
        projected -= centre(projected, tuning.mean @ projection, tuning.words)
        return self._layer(run, words, projected, tuning.tags)

    def tuning(self, run: Run) -> Tuning:
        """It is learnt on first use, so a profile is the same with the encoder as without."""
        if run.profile not in self._tunings:
            self._tunings[run.profile] = self._tune(run)
        return self._tunings[run.profile]

    def _states(self, run: Run, words: Words, projection: Floats | None = None) -> Floats:
        sentences = sentence_forms(words)

        def read(start: int) -> Floats:
            states = self._encoder(sentences[start : start + _TASK], run.check).astype(np.float32)
            return states if projection is None else states @ projection

        with Workers(run.threads) as workers:
            return np.concatenate(list(workers.map(read, range(0, len(sentences), _TASK))))

    def _layer(
        self, run: Run, words: Words, projected: Floats, adjust: TagAdjustment | None = None
    ) -> EncoderStates:
        parser_width, tagger_width = (each.shape[1] for each in self._projections)
        blended = with_other_uses(projected[:, parser_width:], words)
        tags = self._tagger(words, blended[:, :tagger_width], run.check)
        tags = adjust(tags, blended[:, tagger_width:]) if adjust else tags
        pieces = self._encoder.split.counts(words.forms)
        return EncoderStates(projected[:, :parser_width].copy(), tags, pieces)

    def _tune(self, run: Run) -> Tuning:
        profile, sentences = run.profile, run.profile.read_sentences()
        spelt = [sentence for sentence in sentences if set(sentence.forms) != {BLANK}]
        trees = sample(trees_of(spelt), _PROFILE_WORDS)
        room = max(0, _PROFILE_WORDS - sum(map(len, trees)))
        tagged = sample([sentence for sentence in spelt if not trees_of([sentence])], room)
        if not (words := Words.encode([*trees, *tagged])):
            return Tuning(self._mean)
        states = self._states(run, words)
        states -= (mean := centre(states, self._mean))
        layer = self._layer(run, words, states @ np.hstack(self._projections))
        tags = TagAdjustment.learn(with_other_uses(states, words), layer.tags, words.tags)
        if not trees or not (ranker_input := profile.ranker_input):
            return Tuning(mean, len(words), tags)

        def score(batch: Batch) -> Scores:
            run.check()
            return self.parser.score(batch, ranker_input.statistics)

        # The trees come first in the layer.
        views = tagged_views(replace(run, layers=()), profile.tagger, sentences, trees)
        views = [view.with_layer(layer.take(np.arange(len(view)))) for view in views]
        gold = Annotation.read(trees, profile.labels)
        correction = learn_correction([(view, gold) for view in views], score)
        return Tuning(mean, len(words), tags, correction)
