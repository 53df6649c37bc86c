"""The layers of a free translation: the tags and the tree that are projected from it."""

from dataclasses import dataclass, replace

import numpy as np

from ilps.corpus.inventory import BLANK, TAG_INDEX
from ilps.corpus.window import Window
from ilps.features import Floats, Words
from ilps.features.layer import Layer
from ilps.features.projection import ProjectedTags, ProjectedTree
from ilps.features.regression import logistic
from ilps.parsers.pool import Pool, generalist
from ilps.pipeline.methods import TRANSLATION, TRANSLATION_METHODS, methods_of
from ilps.pipeline.run import LayerReader, Run, WeightedParser
from ilps.tagging.guess import familiarity_margin, load_tagger
from ilps.tagging.multilingual import MultilingualTagger
from ilps.translations.alignment import Aligner, aligned
from ilps.translations.choosing import choose_translations
from ilps.translations.counts import Counts, Tables
from ilps.translations.models import TranslationModels
from ilps.translations.pairs import Pairs
from ilps.translations.parser import ProjectedParser, Reweighted, projection_weights
from ilps.translations.parsing import ParsedTranslations, parse_translations
from ilps.translations.projection import project_tree
from ilps.translations.splitting import split_texts
from ilps.translations.tag_features import tag_features
from ilps.translations.tagger import TRANSLATION_TAGGER
from ilps.translations.trust import TRUST, trust_features

# Translations that are less familiar than this are in a language that the tagger does not know.
_LEAST_FAMILIARITY = 0.45
_ROUNDS_WITH_TAGS = 2


@dataclass(frozen=True)
class _FirstAlignment(Layer):
    """Kept until the words have their tags, which improve it before the arcs are projected."""

    aligner: Aligner


class Translations(LayerReader):
    methods, taggers = TRANSLATION_METHODS, (TRANSLATION_TAGGER,)

    def read(self, run: Run, window: Window, words: Words) -> Words:
        if not (aligner := self.align(run, window, words, run.profile.alignment_counts)):
            return words
        words = words.with_layer(_FirstAlignment(aligner))
        if TAG_INDEX[BLANK] not in words.tags:
            return words
        features, trust = tag_features(aligner)
        return words.with_layer(ProjectedTags(self._models.tags(words, features, run.check), trust))

    def read_tagged(self, run: Run, words: Words) -> Words:
        if not words.has([_FirstAlignment]):
            return words
        tree, features = self.project(run, words.layer(_FirstAlignment).aligner, words)
        weights = self.bundle.translation.get(TRUST, np.zeros(features.shape[1]))
        tree = replace(tree, trust=tree.trust * logistic(features @ np.array(weights, np.float32)))
        # The aligner takes much memory, and is not needed again.
        return words.without_layer(_FirstAlignment).with_layer(tree)

    def parsers(self, run: Run) -> list[WeightedParser]:
        voter = WeightedParser(TRANSLATION, ProjectedParser(), projection_weights, (ProjectedTree,))
        return [replace(voter, mixture=Reweighted, is_corrected=True)]

    @property
    def _models(self) -> TranslationModels:
        return self.bundle.load(TranslationModels)

    def align(self, run: Run, window: Window, words: Words, earlier: Tables) -> Aligner | None:
        """None unless some translations can be parsed, and seem to belong to their sentences."""
        if not (parsed := self._parse(run, window, words)):
            return None
        pairs, counts = Pairs(words, parsed), Counts(earlier)
        belonging = self._models.belonging(pairs, counts)
        if misplaced := int(((belonging == 0) & pairs.is_translated).sum()):
            what = "Did not use translations that do not seem to belong to their sentences"
            run.warnings.count(what, "sentence", times=misplaced)
        run.check()
        return aligned(pairs, belonging[pairs.text.sentences], counts) if belonging.any() else None

    def _parse(self, run: Run, window: Window, words: Words) -> ParsedTranslations | None:
        if not (run.options.translations and TranslationModels.FILES[0] in self.bundle):
            return None
        texts, codes = choose_translations(
            window.comments,
            words.lengths.tolist(),
            run.options.translation_lang,
            self.bundle,
            run.warnings,
        )
        split = split_texts(texts, codes) if any(texts) else []
        has_words = any(each.words for each in split)
        if not (has_words and (tagger := load_tagger(self.bundle, MultilingualTagger))):
            return None
        parsed = parse_translations(split, tagger, generalist(self.bundle), run.check)
        margin = familiarity_margin(len(parsed.forms))
        if codes or parsed.familiarity + margin >= _LEAST_FAMILIARITY:
            return parsed
        run.warnings.add(
            "Did not use the translations, because the tagger does not know their language.",
            "If a parser of the pool knows it, name it with $translation_lang.",
        )
        return None

    def project(self, run: Run, aligner: Aligner, words: Words) -> tuple[ProjectedTree, Floats]:
        """For words that have their tags. The features of each word's trust come with the tree."""
        for _ in range(_ROUNDS_WITH_TAGS):
            run.check()
            aligner.improve(words.tag_distributions)
        tree = project_tree(aligner.pairs, aligner.links, aligner.trust)
        quickest = Pool(self.bundle)[self.bundle.load(methods_of)["fast"].network or ""]
        return tree, trust_features(aligner, words, tree, quickest, run.check)
