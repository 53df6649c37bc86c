"""A profile, made ready for use with one bundle."""

from collections.abc import Sequence

import numpy as np

from ilps.corpus import ReadOptions, Sentence, read
from ilps.corpus.inventory import BLANK
from ilps.models.rankers import Evidence, Models
from ilps.parsers.arrays import Floats
from ilps.parsers.decoding import Labels, partial_heads
from ilps.parsers.lexicon import Lexicon
from ilps.parsers.neural import NeuralParser
from ilps.parsers.pool import Pool
from ilps.parsers.protocol import Parser
from ilps.parsers.reparse import own_trees
from ilps.parsers.words import Words
from ilps.profiles.profile import Profile
from ilps.tagging.local import LocalTagger

_MEASURED_WORDS = 3_000


class Language:
    def __init__(self, profile: Profile, bundle: str, pool: Pool, models: Models) -> None:
        self.profile = profile
        self.labels = Labels(profile.labels) if profile.labels else Labels()
        self.parser: Parser | None = None
        if profile.parser:
            self.parser = NeuralParser(profile.parser, Lexicon(profile.lexicon))
        self.tagger = LocalTagger(profile.tagger, profile.word_list) if profile.tagger else None

        options = ReadOptions(format="conllu", max_words=10**9)
        stored = read(profile.sentences, options) if profile.sentences else ()
        sentences = [sentence for sentence in stored if set(sentence.tags) != {BLANK}]
        measured = None
        if profile.measured:
            current = profile.bundle == bundle
            measured = np.array(profile.measured, "f") if current else measure(pool, sentences)
        self.evidence = Evidence(Words.encode(sentences), models, measured) if sentences else None


def measure(pool: Pool, sentences: Sequence[Sentence]) -> Floats:
    """Each source parser's share of right heads, among the heads that the sentences give."""
    sentences = [sentence for sentence in sentences if set(sentence.heads) != {BLANK}]
    words = Words.encode(sentences)
    gold = np.concatenate([partial_heads(sentence) for sentence in sentences])
    batches = list(words.batches(words.spread(_MEASURED_WORDS)))
    right = [
        sum(
            (own_trees(pool[name].score(batch)) == gold[batch.positions]).sum() for batch in batches
        )
        for name in pool.ids
    ]
    given = sum(int((gold[batch.positions] >= 0).sum()) for batch in batches)
    return np.array(right, np.float32) / given
