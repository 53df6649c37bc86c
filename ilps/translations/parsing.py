"""The tags and trees of translations, from the models that know the source languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ilps.decoding.trees import UD_LABELS, decode, of_arcs
from ilps.features import CancelCheck, Floats, Ints, LanguageStatistics, Words
from ilps.parsers import Parser
from ilps.tagging.multilingual import MultilingualTagger
from ilps.translations.splitting import SplitText


@dataclass(frozen=True)
class ParsedTranslations:
    """A translation for each sentence, which may have no words, and flat arrays of those words."""

    texts: Sequence[SplitText]
    lengths: Ints
    forms: Sequence[str]
    tags: Ints
    heads: Ints
    labels: Ints
    confidences: Floats  # of the heads
    familiarity: float  # of their language to the tagger, from 0 to 1

    def take(self, sentences: Ints) -> Self:
        ends = self.lengths.cumsum()
        at = np.concatenate([np.arange(ends[n] - self.lengths[n], ends[n]) for n in sentences])
        arrays = self.tags[at], self.heads[at], self.labels[at], self.confidences[at]
        texts, forms = [self.texts[n] for n in sentences], [self.forms[n] for n in at]
        return type(self)(texts, self.lengths[sentences], forms, *arrays, self.familiarity)


def parse_translations(
    texts: Sequence[SplitText],
    tagger: MultilingualTagger,
    parser: Parser,
    check: CancelCheck = lambda: None,
) -> ParsedTranslations:
    """At least one must have words."""
    lengths = np.array([len(text.words) for text in texts])
    words = Words.untagged([word for text in texts for word in text.words], lengths[lengths > 0])
    guess = tagger(words, check)
    words = words.retagged(
        guess.probabilities.argmax(1), np.pad(guess.probabilities, [(0, 0), (0, 1)])
    )
    statistics = LanguageStatistics(words)
    heads, labels = np.zeros((2, len(words)), np.int64)
    confidences = np.zeros(len(words), np.float32)
    for batch in words.batches():
        check()
        scores, at = parser.score(batch, statistics), batch.positions
        heads[at], labels[at], _ = decode(scores, batch, UD_LABELS, rules=True)
        confidences[at] = of_arcs(scores.arcs, heads[at])
    tree = heads, labels, confidences
    return ParsedTranslations(texts, lengths, words.forms, words.tags, *tree, guess.familiarity)
