"""The steps that a recipe needs, and the order in which they start."""

import hashlib
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from ilps.errors import OptionError
from ilps.training.build.runner import Step, StepRunner
from ilps.training.data.treebank import LoadedSource, Treebank
from ilps.training.export import Files
from ilps.training.parsers import steps
from ilps.training.parsers.enhanced import train_enhanced
from ilps.training.parsers.lexical import encoder_folder, encoder_hashes, train_lexical
from ilps.training.parsers.rnng import train_rnng
from ilps.training.parsers.specialists import train_specialists
from ilps.training.parsers.transition import train_transition
from ilps.training.recipe import Recipe, Section
from ilps.training.taggers.steps import train_distribution_tagger, train_gloss_tagger, train_tagger


class Workflow:
    """Gives a recipe's steps to a runner, each once the steps that it builds on are done."""

    def __init__(
        self, runner: StepRunner, recipe: Recipe, sources: Mapping[str, LoadedSource]
    ) -> None:
        self._runner, self._recipe, self._sources = runner, recipe, sources

    def run(self) -> list[Step]:
        """The finished steps whose files make up the bundle."""
        runner, recipe = self._runner, self._recipe
        # The longest steps start first, so that the short ones fill the other cores.
        made = [
            self._start_shared(name, steps.train_generalist, recipe.sources_of(settings), settings)
            for name, settings in (("generalist", recipe.generalist), ("fast", recipe.fast))
            if settings
        ]
        tagged = [self._sources[name] for name in recipe.tagger_sources()]
        ngram_tagger = start_ngram_tagger(runner, recipe, tagged)
        if grammar := recipe.rnng:
            made.append(self._start("rnng", train_rnng, recipe.sources_of(grammar), grammar))
        if settings := recipe.transition:
            made.append(self._start("transition", train_transition, recipe.pool, settings))
        made += self._start_enhanced()
        pool = list(map(self._start_parser, recipe.pool))
        made += [
            *pool,
            self._start("msp", steps.train_parser, recipe.pool, recipe.msp),
            self._start("trigrams", steps.count_trigrams, recipe.pool),
        ]
        if ngram_tagger:
            made += [ngram_tagger, *start_other_taggers(runner, recipe, tagged, ngram_tagger)]
        runner.finish(pool)
        made.append(self._start_regressor(pool))
        if recipe.generalist:
            made += self._start_lexical(generalist=made[0])
            made += self._start_auto(teacher=made[0])
        runner.finish(made)
        return made

    def _start(
        self,
        name: str,
        function: Callable[..., Files],
        data: Iterable[str],
        *settings: Section,
    ) -> Step:
        chosen = [self._sources[each] for each in data]
        treebanks = [source.treebank for source in chosen]
        return self._runner.start(name, _inputs(chosen, settings), function, treebanks, *settings)

    def _start_parser(self, name: str) -> Step:
        trainers: dict[str, tuple[Callable[..., Files], Section]] = {
            "biaffine": (steps.train_parser, self._recipe.parsers),
            "transition": (train_transition, self._recipe.transition_parsers),
        }
        train, settings = trainers[self._recipe.family_of(name)]
        return self._start(f"parsers/{name}", train, [name], settings)

    def _start_shared(
        self,
        name: str,
        function: Callable[..., Files],
        data: Iterable[str],
        *settings: Section,
        after: Step | None = None,
    ) -> Step:
        """A step that is also told each treebank's language, and the weights made `after`."""
        chosen = [self._sources[each] for each in data]
        languages = [source.info.language for source in chosen]
        inputs = [*_inputs(chosen, settings), languages]
        arguments = [[source.treebank for source in chosen], languages, *settings]
        if after:
            self._runner.finish([after])
            inputs.append(after.digest())
        return self._runner.start(
            name, inputs, function, *arguments, *([after.content()] if after else [])
        )

    def _start_auto(self, teacher: Step) -> list[Step]:
        """What `auto` runs: the generalist or a network distilled from it, and any specialists."""
        recipe, trunk, started = self._recipe, teacher, []
        if settings := recipe.distilled:
            data = recipe.sources_of(settings)
            trunk = self._start_shared(
                "distilled", steps.distil_generalist, data, settings, after=teacher
            )
            started.append(trunk)
        if recipe.specialists:
            sections = recipe.specialists, recipe.regressor
            started.append(
                self._start_shared(
                    "specialists", train_specialists, recipe.pool, *sections, after=trunk
                )
            )
        self._runner.finish([trunk])
        split = recipe.specialists is not None
        export = steps.export_generalist, trunk.content(), split
        return [*started, self._runner.start("export", [trunk.digest(), split], *export)]

    def _start_lexical(self, generalist: Step) -> list[Step]:
        """The encoder is needed only if no cache or bundle holds the step."""
        if not (settings := self._recipe.lexical):
            return []
        chosen = {name: self._sources[name] for name in self._recipe.sources_of(settings)}
        self._runner.finish([generalist])
        data = {name: source.digest for name, source in chosen.items()}
        described = settings.model_dump(exclude={"pool_of", "encoder"})
        inputs = [data, described, encoder_hashes(settings), generalist.digest()]
        if found := self._runner.find("lexical", inputs, train_lexical):
            return [found]
        treebanks = {name: source.treebank for name, source in chosen.items()}
        folder = None if self._runner.is_planning else encoder_folder(settings)
        arguments = treebanks, settings, folder, generalist.content()
        return [self._runner.start("lexical", inputs, train_lexical, *arguments)]

    def _start_enhanced(self) -> list[Step]:
        if not (settings := self._recipe.enhanced):
            return []
        sources = map(self._sources.__getitem__, self._recipe.sources_of(settings))
        if not (chosen := [source for source in sources if source.graphs]):
            return []
        graphs = [source.graphs for source in chosen if source.graphs]
        inputs = [*_inputs(chosen, [settings]), [own.digest for own in graphs]]
        arguments = [source.treebank for source in chosen], graphs, settings
        return [self._runner.start("enhanced", inputs, train_enhanced, *arguments)]

    def _start_regressor(self, pool: list[Step]) -> Step:
        runner, recipe = self._runner, self._recipe
        sources, size = [self._sources[name] for name in recipe.pool], recipe.regressor.probe_words
        models = [step.content() for step in pool]
        hashes = [step.digest() for step in pool]
        data = [[source.digest for source in sources], size]
        inputs = [hashes, data, recipe.regressor.model_dump()]
        if found := runner.find("regressor", inputs, steps.train_regressor):
            return found

        samples = [
            source.treebank.sample(
                size, np.random.default_rng([recipe.seed, zlib.crc32(source.info.id.encode())])
            )
            for source in sources
        ]
        joined = Treebank.join(samples)
        probes = [
            runner.start(f"probes/{name}", [sha, data], steps.probe_parser, family, model, joined)
            for name, family, model, sha in zip(
                recipe.pool, map(recipe.family_of, recipe.pool), models, hashes, strict=True
            )
        ]
        runner.finish(probes)
        return runner.start(
            "regressor",
            inputs,
            steps.train_regressor,
            models,
            [step.content() for step in probes],
            samples,
            [source.info.language for source in sources],
            recipe.regressor,
        )


def _inputs(sources: Iterable[LoadedSource], settings: Iterable[Section]) -> list[object]:
    """What stands for a step's treebanks and settings in its key."""
    described = [section.model_dump(exclude={"pool_of"}) for section in settings]
    return [[source.digest for source in sources], described]


def start_ngram_tagger(
    runner: StepRunner, recipe: Recipe, sources: Sequence[LoadedSource]
) -> Step | None:
    """The n-gram tagger's step, if the recipe has one."""
    if recipe.tagger is None:
        return None
    data = [(source.info.language, source.digest) for source in sources]
    inputs = [data, recipe.tagger.model_dump(exclude={"pool_of"})]
    texts = [source.text for source in sources]
    return runner.start("tagger", inputs, train_tagger, texts, recipe.tagger)


def start_other_taggers(
    runner: StepRunner, recipe: Recipe, sources: Sequence[LoadedSource], ngram_tagger: Step
) -> list[Step]:
    """The steps of the distribution and gloss taggers, once the n-gram tagger's is done."""
    texts = [source.text for source in sources]
    wanted = recipe.gloss_tagger.languages if recipe.gloss_tagger else {}
    if missing := sorted(wanted.keys() - {text.language for text in texts}):
        raise OptionError(
            f'[gloss_tagger] names "{missing[0]}", a language that the tagger has no treebank of.',
            "Add one, or take it out of `languages`.",
        )
    runner.finish([ngram_tagger])
    files, started = ngram_tagger.files(), []
    data = [source.digest for source in sources]
    if settings := recipe.distribution_tagger:
        inputs = [ngram_tagger.digest(), data, settings.model_dump()]
        arguments = train_distribution_tagger, texts, settings, files
        started.append(runner.start("distribution_tagger", inputs, *arguments))
    if glosses := recipe.gloss_tagger:
        digest = hashlib.sha256()
        for text in texts:
            digest.update("\t".join([*text.lemmas, *text.glosses]).encode())
        inputs = [ngram_tagger.digest(), data, digest.hexdigest(), glosses.model_dump()]
        started.append(
            runner.start("gloss_tagger", inputs, train_gloss_tagger, texts, glosses, files)
        )
    return started
