"""The layers of a free translation: the tags and the tree that are projected from it."""

from dataclasses import replace
from functools import partial

import numpy as np

from ilps.corpus.inventory import BLANK, TAG_INDEX, UPOS
from ilps.corpus.window import Window
from ilps.features import Floats, Words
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
from ilps.translations.tagger import TRANSLATION_TAGGER
from ilps.translations.tags import tag_features
from ilps.translations.trust import TRUST, trust_features

# Below this, the tagger does not know the language.
_LEAST_FAMILIARITY = 0.45
_ROUNDS_WITH_TAGS = 2


class Translations(LayerReader):
    methods, taggers = TRANSLATION_METHODS, (TRANSLATION_TAGGER,)

    def read(self, run: Run, window: Window, words: Words) -> ProjectedTags | None:
        if not (aligner := self.align(run, window, words, run.profile.alignment_counts)):
            return None
        tags, trust = np.zeros((len(words), len(UPOS)), np.float32), 0 * aligner.trust
        has_blanks = (words.tags == TAG_INDEX[BLANK]).any()
        if has_blanks and (models := load_tagger(self.bundle, TranslationModels)):
            features, trust = tag_features(aligner)
            tags = models.tags(words, features, run.check)
        return ProjectedTags(tags, trust, partial(self._trusted_tree, run, aligner))

    def read_tagged(self, words: Words) -> Words:
        if not (words.has([ProjectedTags]) and (project := words.layer(ProjectedTags).project)):
            return words
        # The aligner takes much memory, and is not needed again.
        tags = replace(words.layer(ProjectedTags), project=None)
        return words.with_layer(project(words)).with_layer(tags)

    def parsers(self, run: Run) -> list[WeightedParser]:
        voter = WeightedParser(TRANSLATION, ProjectedParser(), projection_weights, (ProjectedTree,))
        return [replace(voter, mixture=Reweighted, is_corrected=True)]

    def align(self, run: Run, window: Window, words: Words, earlier: Tables) -> Aligner | None:
        """None unless some translations can be parsed, and seem to belong to their sentences."""
        if not (parsed := self._parse(run, window, words)):
            return None
        if not (models := load_tagger(self.bundle, TranslationModels)):
            return None
        pairs, counts = Pairs(words, parsed), Counts(earlier)
        belonging = models.belonging(pairs, counts)
        if misplaced := int(((belonging == 0) & (parsed.lengths > 0)).sum()):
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

    def _trusted_tree(self, run: Run, aligner: Aligner, words: Words) -> ProjectedTree:
        tree, features = self.project(run, aligner, words)
        weights = self.bundle.translation.get(TRUST, np.zeros(features.shape[1]))
        return replace(tree, trust=tree.trust * logistic(features @ np.array(weights, np.float32)))
