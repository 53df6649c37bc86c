"""The steps that a recipe needs, and the order in which they start."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from ilps.errors import OptionError
from ilps.training.build.runner import Step, StepRunner, Trainer
from ilps.training.data.gold_graphs import GoldGraphs
from ilps.training.data.treebank import LoadedSource, Treebank, translated_texts
from ilps.training.parsers.enhanced import train_enhanced
from ilps.training.parsers.enhanced_calibration import calibrate_edges
from ilps.training.parsers.generalist import distil_generalist, export_generalist, train_generalist
from ilps.training.parsers.lexical import encoder_folder, encoder_hashes, train_lexical
from ilps.training.parsers.pool import count_trigrams, train_parser
from ilps.training.parsers.regressor import probe_parser, train_regressor
from ilps.training.parsers.rnng import train_rnng
from ilps.training.parsers.specialists import train_specialists
from ilps.training.parsers.transition import train_transition
from ilps.training.recipe import Recipe, Section, Shared
from ilps.training.taggers.distribution import train_distribution_tagger
from ilps.training.taggers.gloss import train_gloss_tagger
from ilps.training.taggers.ngram import train_tagger
from ilps.training.taggers.translation import train_translations

_FOLDS = 3


class Workflow:
    """Gives a recipe's steps to a runner, each once the steps that it builds on are done."""

    def __init__(
        self, runner: StepRunner, recipe: Recipe, sources: Mapping[str, LoadedSource]
    ) -> None:
        self._runner, self._recipe, self._sources = runner, recipe, sources
        self._pool = [sources[name] for name in recipe.pool]

    def run(self) -> list[Step]:
        """The finished steps whose files make up the bundle."""
        recipe = self._recipe
        # The longest steps start first, so that the short ones fill the other cores.
        made = [
            self._start_multilingual(name, train_generalist, self._sources_of(settings), settings)
            for name, settings in (("generalist", recipe.generalist), ("fast", recipe.fast))
            if settings
        ]
        tagged = self._sources_of(recipe.tagger)
        ngram_tagger = recipe.tagger and self._start_ngram_tagger(tagged, recipe.tagger)
        if grammar := recipe.rnng:
            made.append(self._start("rnng", train_rnng, self._sources_of(grammar), grammar))
        if settings := recipe.transition:
            made.append(self._start("transition", train_transition, self._pool, settings))
        if graphed := [source for source in self._sources_of(recipe.enhanced) if source.graphs]:
            made.append(enhanced := self._start_enhanced("enhanced", graphed))
        parsers = list(map(self._start_parser, self._pool))
        made += [
            *parsers,
            msp := self._start("msp", train_parser, self._pool, recipe.msp),
            self._start("trigrams", count_trigrams, self._pool),
        ]
        if ngram_tagger:
            made += [ngram_tagger, *self._start_other_taggers(tagged, ngram_tagger)]
            made += self._start_translations(tagged, ngram_tagger, msp)
        self._runner.finish(parsers)
        made.append(self._start_regressor(parsers))
        if len(set(_langs(graphed))) > 1:
            made.append(self._start_edge_calibration(graphed, enhanced))
        if recipe.generalist:
            made += self._start_lexical(generalist=made[0])
            made += self._start_auto(teacher=made[0])
        self._runner.finish(made)
        return made

    def _sources_of(self, settings: Shared | None) -> list[LoadedSource]:
        return [self._sources[name] for name in self._recipe.sources_of(settings)]

    def _start(
        self, name: str, train: Trainer, sources: list[LoadedSource], *settings: Section
    ) -> Step:
        inputs = [_digests(sources), list(map(_described, settings))]
        return self._runner.start(name, inputs, train, _treebanks(sources), *settings)

    def _start_multilingual(
        self,
        name: str,
        train: Trainer,
        sources: list[LoadedSource],
        *settings: Section,
        after: Step | None = None,
    ) -> Step:
        """A step that is also told each treebank's language, and the weights made `after`."""
        inputs: list[object] = [_digests(sources), [*map(_described, settings)], _langs(sources)]
        arguments: list[object] = [_treebanks(sources), _langs(sources), *settings]
        if after:
            self._runner.finish([after])
            inputs.append(after.digest())
            arguments.append(after.content())
        return self._runner.start(name, inputs, train, *arguments)

    def _start_parser(self, source: LoadedSource) -> Step:
        name, recipe = f"parsers/{source.info.id}", self._recipe
        if recipe.family_of(source.info.id) == "transition":
            return self._start(name, train_transition, [source], recipe.transition_parsers)
        return self._start(name, train_parser, [source], recipe.parsers)

    def _start_ngram_tagger(self, sources: list[LoadedSource], settings: Section) -> Step:
        inputs = [list(zip(_langs(sources), _digests(sources), strict=True)), _described(settings)]
        texts = [source.text for source in sources]
        return self._runner.start("tagger", inputs, train_tagger, texts, settings)

    def _start_other_taggers(self, sources: list[LoadedSource], ngram: Step) -> Iterator[Step]:
        """The distribution and gloss taggers, which build on the n-gram tagger."""
        runner, glosses = self._runner, self._recipe.gloss_tagger
        if glosses and (missing := sorted(glosses.languages.keys() - _langs(sources))):
            raise OptionError(
                f'[gloss_tagger] names "{missing[0]}", '
                "a language that the tagger has no treebank of.",
                "Add one, or take it out of `languages`.",
            )
        runner.finish([ngram])
        texts, data = [source.text for source in sources], [ngram.digest(), _digests(sources)]
        if settings := self._recipe.distribution_tagger:
            call = train_distribution_tagger, texts, settings, ngram.files()
            yield runner.start("distribution_tagger", [*data, _described(settings)], *call)
        if glosses:
            cells = "".join("\t".join([*text.lemmas, *text.glosses]) for text in texts)
            inputs = [*data, hashlib.sha256(cells.encode()).hexdigest(), _described(glosses)]
            arguments = texts, glosses, ngram.files()
            yield runner.start("gloss_tagger", inputs, train_gloss_tagger, *arguments)

    def _start_translations(
        self, sources: list[LoadedSource], tagger: Step, parser: Step
    ) -> list[Step]:
        """The n-gram `tagger` and the `parser` parse the translations to learn from."""
        settings, texts = self._recipe.translations, translated_texts(sources, sources)
        if not (settings and texts):
            return []
        self._runner.finish([tagger, parser])
        lines = "\n".join(line for text in texts for line in text.translations)
        translations = hashlib.sha256(lines.encode()).hexdigest()
        inputs = [_digests(sources), translations, _described(settings)]
        inputs += [tagger.digest(), parser.digest()]
        arguments = texts, settings, tagger.files(), parser.content()
        return [self._runner.start("translations", inputs, train_translations, *arguments)]

    def _start_auto(self, teacher: Step) -> Iterator[Step]:
        """What `auto` runs: the generalist or a network distilled from it, and any specialists."""
        recipe, start, trunk = self._recipe, self._start_multilingual, teacher
        if settings := recipe.distilled:
            sources = self._sources_of(settings)
            trunk = start("distilled", distil_generalist, sources, settings, after=teacher)
            yield trunk
        if recipe.specialists:
            sections = recipe.specialists, recipe.regressor
            yield start("specialists", train_specialists, self._pool, *sections, after=trunk)
        self._runner.finish([trunk])
        split = recipe.specialists is not None
        inputs = [trunk.digest(), split]
        yield self._runner.start("export", inputs, export_generalist, trunk.content(), split)

    def _start_lexical(self, generalist: Step) -> list[Step]:
        """The encoder is needed only if no cache or bundle holds the step."""
        if not (settings := self._recipe.lexical):
            return []
        self._runner.finish([generalist])
        sources = self._sources_of(settings)
        data = {source.info.id: source.digest for source in sources}
        inputs = [data, _described(settings), encoder_hashes(settings), generalist.digest()]
        if found := self._runner.find("lexical", inputs, train_lexical):
            return [found]
        treebanks = {source.info.id: source.treebank for source in sources}
        folder = None if self._runner.is_planning else encoder_folder(settings)
        arguments = treebanks, settings, folder, generalist.content()
        return [self._runner.start("lexical", inputs, train_lexical, *arguments)]

    def _start_enhanced(self, name: str, sources: list[LoadedSource]) -> Step:
        settings, graphs = self._recipe.enhanced, _graphs(sources)
        assert settings
        inputs = [_digests(sources), [_described(settings)], [each.digest for each in graphs]]
        arguments = _treebanks(sources), graphs, settings
        return self._runner.start(name, inputs, train_enhanced, *arguments)

    def _start_edge_calibration(self, sources: list[LoadedSource], enhanced: Step) -> Step:
        """Each language is scored by a model that is trained on the other folds."""
        runner, name, languages = self._runner, "enhanced_calibration", sorted(set(_langs(sources)))
        runner.finish([enhanced])
        inputs = [enhanced.digest(), _digests(sources), _langs(sources), _FOLDS]
        if found := runner.find(name, inputs, calibrate_edges):
            return found
        folds, models = [languages.index(lang) % _FOLDS for lang in _langs(sources)], {}
        for fold in sorted(set(folds)):
            others = [source for source, own in zip(sources, folds, strict=True) if own != fold]
            models[fold] = self._start_enhanced(f"enhanced_folds/{fold}", others)
        runner.finish(list(models.values()))
        arguments = _treebanks(sources), _graphs(sources), [models[f].content() for f in folds]
        return runner.start(name, inputs, calibrate_edges, *arguments)

    def _start_regressor(self, parsers: list[Step]) -> Step:
        """Every parser is first run on a sample of every treebank."""
        runner, recipe, size = self._runner, self._recipe, self._recipe.regressor.probe_words
        data = [_digests(self._pool), size]
        inputs = [[step.digest() for step in parsers], data, _described(recipe.regressor)]
        if found := runner.find("regressor", inputs, train_regressor):
            return found

        samples, probes = [], []
        for source in self._pool:
            random = np.random.default_rng([recipe.seed, zlib.crc32(source.info.id.encode())])
            samples.append(source.treebank.sample(size, random))
        joined = Treebank.join(samples)
        for name, parser in zip(recipe.pool, parsers, strict=True):
            call = probe_parser, recipe.family_of(name), parser.content(), joined
            probes.append(runner.start(f"probes/{name}", [parser.digest(), data], *call))
        runner.finish(probes)
        models, results = ([step.content() for step in steps] for steps in (parsers, probes))
        arguments = models, results, samples, _langs(self._pool), recipe.regressor
        return runner.start("regressor", inputs, train_regressor, *arguments)


def _described(settings: Section) -> object:
    """For a step's key, where the treebanks and the encoder count by content and not by name."""
    return settings.model_dump(exclude={"pool_of", "encoder"})


def _digests(sources: Iterable[LoadedSource]) -> list[str]:
    return [source.digest for source in sources]


def _graphs(sources: Iterable[LoadedSource]) -> list[GoldGraphs]:
    return [source.graphs for source in sources if source.graphs]


def _langs(sources: Iterable[LoadedSource]) -> list[str]:
    return [source.info.language for source in sources]


def _treebanks(sources: Iterable[LoadedSource]) -> list[Treebank]:
    return [source.treebank for source in sources]
