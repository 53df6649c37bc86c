"""Scoring methods on treebanks. Every fault of the input is found before any parser runs."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ilps.corpus import Sentence, Warnings
from ilps.errors import Control, InputError, OptionError, keyword, unknown
from ilps.evaluation.gold import GoldTreebank, describe, find_files
from ilps.evaluation.graphs import edge_counts, warn_of_graphs
from ilps.evaluation.morphology import word_counts
from ilps.evaluation.overlap import warn_if_learnt, warn_of_same_words
from ilps.evaluation.parsing import Advance, Parses, Trees
from ilps.evaluation.predictions import by_treebank, check_name, outputs_of, read_predictions
from ilps.evaluation.result import EvaluationResult, Tables, TreebankFacts
from ilps.evaluation.signature import signature
from ilps.evaluation.sources import SourceScores, source_figures
from ilps.evaluation.statistics import Counts
from ilps.evaluation.summary import (
    Outcome,
    method_figures,
    parser_figures,
    ranker_figures,
    tag_figures,
)
from ilps.evaluation.tables import Json
from ilps.features import CancelCheck, Ints
from ilps.layers.encoder import Encoder
from ilps.layers.translation import Translations
from ilps.library.pipeline import Pipeline, load
from ilps.merging.outside import SystemOutput, is_path
from ilps.models import RANKERS, Ranker
from ilps.models.ilps import predicted_uas
from ilps.models.languages import described_language, known_code, language_code
from ilps.models.selection import Selection
from ilps.options import takes
from ilps.pipeline.graphs import graph_model, has_graph_model
from ilps.pipeline.methods import LEXICAL, ORACLES, PAPER, Method
from ilps.pipeline.options import EvaluationOptions, ParseOptions, names
from ilps.pipeline.pieces import warn_of_pieces
from ilps.pipeline.stream import Workers
from ilps.reading import Input
from ilps.reading.objects.values import listed

FORMAT = 1
_PLAIN = "ens-all"  # its words have only the layers that every method reads


@takes(EvaluationOptions)
def evaluate(
    gold: Input,
    *,
    predictions: Mapping[str, Any] | None = None,
    pipeline: Pipeline | None = None,
    progress: Callable[[float], None] | None = None,
    options: EvaluationOptions,
) -> Json:
    """Score methods against gold trees, and give what `ilps evaluate --json` prints.

    `gold` is files and folders, each file a treebank, or the sentences of one treebank.
    `predictions` has other systems' trees by name, in the same shapes or as a `ParseResult`.
    `progress` is told the share of the work that is done, and may raise to stop it.
    """
    experiment = Experiment(pipeline or load(), options)
    experiment.add(gold)
    experiment.add_predictions({} if predictions is None else predictions)
    return experiment.run(progress)


class Experiment:
    """Some methods, and the treebanks to score them on."""

    def __init__(self, pipeline: Pipeline, options: EvaluationOptions) -> None:
        self._pipeline, self._options = pipeline, options
        if LEXICAL.name in names(options.methods):
            pipeline.layer(Encoder).require()
        self._wanted = _expand(names(options.methods), [*pipeline.methods, *ORACLES])
        self._profile = pipeline.profile(options.profile)
        rankers = (self._method(m).ranker for m in self._wanted if m in names(options.methods))
        if options.lang and any(ranker and ranker.lacks for ranker in rankers):
            language_code(options.lang)  # refuses a name that ISO lacks
        if options.enhanced or options.case_markers:
            graph_model(pipeline.bundle)
        self.treebanks: list[GoldTreebank] = []
        self._candidates: dict[str, Ints] = {}  # the parsers that each treebank may use
        self._outside: dict[str, dict[str, Trees]] = {}  # by system and treebank

    @property
    def words(self) -> int:
        return sum(len(treebank.gold.heads) for treebank in self.treebanks)

    def add(self, gold: Input) -> None:
        """Files and folders, or one treebank's text or sentences."""
        is_one = isinstance(gold, str | bytes | os.PathLike)
        items: list[Any] = [gold] if is_one else [*listed(gold)]
        if items and all(map(is_path, items)):
            for path in find_files(map(Path, items)):
                self.add_file(str(path), path)
            return
        warnings, source = Warnings(), gold if isinstance(gold, str | bytes) else items
        self._add(self._pipeline.read(source, self._options, warnings), "input", None, warnings)

    def add_file(
        self,
        file: str,
        content: Path | bytes,
        charset: str | None = None,
        check: CancelCheck = lambda: None,
    ) -> None:
        """`charset` is this file's encoding, unless the options name one."""
        warnings = Warnings()
        options = replace(self._options, encoding=self._options.encoding or charset)
        sentences = self._pipeline.read(content, options, warnings, file, check)
        self._add(sentences, *describe(file), warnings)

    def _add(
        self, sentences: Iterable[Sentence], name: str, lang: str | None, warnings: Warnings
    ) -> None:
        if name.partition("-")[0] in self._pipeline.bundle.sources:
            warnings.add("The bundle was trained on this treebank, so its scores are not transfer.")
        taken, stem, copy = {treebank.name for treebank in self.treebanks}, name, 1
        while name in taken:
            name = f"{stem} ({(copy := copy + 1)})"
        asked, named = described_language(self._options.lang), described_language(lang)
        if asked and named and asked["code"] != named["code"]:
            warnings.add(
                f"Taken as {asked['name']}, although its file's name says {named['name']}.",
                "Leave out $lang to use each file's search language.",
            )
        stored = self._profile.stored.lang if self._profile else None
        code = known_code(self._options.lang) or known_code(lang) or known_code(stored)
        try:
            self._candidates[name] = self._options.candidates(self._pipeline.bundle, code, warnings)
        except OptionError as error:
            cause = f"For {name}: {error.cause}"
            raise OptionError(cause, error.remedy, field=error.field) from None
        self.treebanks.append(GoldTreebank.of(sentences, name, code, self._options, warnings))

    def add_predictions(self, systems: Mapping[str, Any]) -> None:
        """After all the gold trees."""
        if not isinstance(systems, Mapping):
            remedy = 'Give $predictions as a mapping, such as {"mine": "mine.conllu"}.'
            raise OptionError("The predictions have no names.", remedy)
        for name, trees in systems.items():
            self._add_system(name, outputs_of(name, trees, list(self._candidates)))

    def add_uploads(
        self, uploads: Iterable[tuple[str, SystemOutput]], check: CancelCheck = lambda: None
    ) -> None:
        """Files of predictions, each with its system's name."""
        systems: dict[str, list[SystemOutput]] = {}
        for name, file in uploads:
            systems.setdefault(name, []).append(file)
        for name, files in systems.items():
            self._add_system(name, by_treebank(name, files, list(self._candidates)), check)

    def _add_system(
        self, name: str, outputs: Sequence[SystemOutput], check: CancelCheck = lambda: None
    ) -> None:
        check_name(name, [*self._pipeline.methods, *ORACLES, LEXICAL.name])
        self._outside[name] = {
            t.name: read_predictions(output, t, self._options, check)
            for t, output in zip(self.treebanks, outputs, strict=True)
        }

    def methods(self, warnings: Warnings) -> list[str]:
        """Those that can run on every treebank, so that all averages are over the same ones."""
        if not self.treebanks:
            raise InputError("There is nothing to evaluate.", "Give one gold file or more.")
        if not (self._wanted or self._outside):
            raise OptionError("There is nothing to score.", "Give $methods or $predictions.")
        usable = list(self._wanted)
        remedy = (
            "Give the language or a close relative with $lang, or name the file as UD does: "
            "fo_oft-ud-test.conllu."
        )
        for ranker in RANKERS.values():
            ranked = [name for name in usable if self._method(name).ranker is ranker]
            obstacles = (_obstacle(ranker, treebank) for treebank in self.treebanks)
            if ranked and (causes := "; ".join(filter(None, obstacles))):
                if named := [name for name in ranked if name in names(self._options.methods)]:
                    raise OptionError(f"{' and '.join(named)} cannot run: {causes}.", remedy)
                warnings.add(f"Left out {' and '.join(ranked)}: {causes}.", remedy)
                usable = [name for name in usable if name not in ranked]
        if LEXICAL.name in usable:
            self._pipeline.layer(Encoder).models()
        return usable

    def _method(self, name: str) -> Method:
        """An oracle reads the layers, and takes the options, that `_PLAIN` does."""
        return self._pipeline.methods[_PLAIN if name in ORACLES else name]

    def run(
        self, progress: Callable[[float], None] | None = None, control: Control = keyword
    ) -> Json:
        pipeline, options, warnings = self._pipeline, self._options, Warnings()
        methods = self.methods(warnings)
        if self._options.selects and not any(map(self._adjustable, methods)):
            warnings.add("top_k and threshold have no effect on these methods.")
        for name in (name for name in methods if name not in ORACLES):
            pipeline.method(self._options_of(name, self.treebanks[0]), warnings)
        for ignored in options.for_families:
            if not any(ignored in self._method(name).options for name in methods):
                warnings.add(f"{ignored} has no effect on these methods.")
        shows_feats = (
            options.feats and options.tags and any("FEATS" in t.cells for t in self.treebanks)
        )
        if shows_feats and self._profile and self._profile.morphology.feats:
            warnings.add(
                "The parsers were given the gold FEATS, so the profile's own are not scored.",
                "To score them, and MLAS, hide them with --no-feats (feats=false).",
            )
        warn_of_graphs(self.treebanks, options, warnings)
        advance = _progress_counter(self.words * len(self._passes(methods)), progress)
        with Workers(pipeline.threads) as workers:
            outcomes = [self._score(t, methods, workers, advance) for t in self.treebanks]
        warn_of_same_words(self.treebanks, warnings)
        if profile := self._profile.stored if self._profile else None:
            warn_if_learnt(profile, self.treebanks, with_tags=not options.tags)
        sources = [outcome.sources for outcome in outcomes if outcome.sources]
        messages = warnings.messages(control)
        for treebank in self.treebanks:
            local = treebank.warnings.messages(control)
            messages += [f"{treebank.name}: {line}" for line in local if line not in messages]
        outside = list(self._outside)
        results, comparisons = method_figures(outcomes, methods, outside, names(options.by))
        used = {outcome.name: outcome.translated for outcome in outcomes}
        result: EvaluationResult = {
            "format": FORMAT,
            "signature": signature(pipeline.bundle, self.treebanks, options, profile, used),
            "profile": profile.name if profile else None,
            "treebanks": {t.name: self._facts(t, used[t.name]) for t in self.treebanks},
            "upos": tag_figures(outcomes, ""),
            "results": results,
            "comparisons": comparisons,
            "rankers": list(ranker_figures(sources)),
            "parsers": {each.treebank.name: parser_figures(each) for each in sources},
            **(source_figures(sources, pipeline.bundle) if options.tables else Tables()),
            "warnings": messages,
        }
        return dict(result)

    def _facts(self, treebank: GoldTreebank, translated: int) -> TreebankFacts:
        facts: TreebankFacts = {
            "lang": treebank.lang,
            "language": described_language(treebank.lang),
            "sentences": len(treebank.sentences),
            "words": int(treebank.gold.scored.sum()),
            "digest": treebank.digest,
            "translations_used": translated,
        }
        if self._options.restricts:
            allowed, ids = self._candidates[treebank.name].tolist(), self._pipeline.pool.ids
            facts["excluded"] = [id for at, id in enumerate(ids) if at not in allowed]
        return facts

    def _passes(self, methods: Sequence[str]) -> dict[str, list[str]]:
        """Layers change the guessed tags, so each set of them has a pass, named for one method.

        Oracles and single parsers are in that of `_PLAIN`, which comes last.
        """
        is_translated = any(treebank.translations for treebank in self.treebanks)
        idle = set() if is_translated else {self._pipeline.layer(Translations)}
        passes: dict[object, list[str]] = {}
        for name in methods:
            layers = frozenset(self._pipeline.layers_of(self._method(name).name)) - idle
            passes.setdefault(layers, []).append(name)
        plain = passes.pop(frozenset(self._pipeline.layers_of(_PLAIN)), [])
        named = {group[0]: group for group in passes.values()}
        return named | {_PLAIN: plain} if plain or self._options.tables or not named else named

    def _score(
        self, treebank: GoldTreebank, methods: list[str], workers: Workers, advance: Advance
    ) -> Outcome:
        pipeline, options, warnings = self._pipeline, self._options, treebank.warnings
        outcome = Outcome(treebank.name, int(treebank.digest, 16))
        oracles, allowed = [m for m in methods if m in ORACLES], self._candidates[treebank.name]
        parsers = [pipeline.pool.ids[at] for at in allowed if oracles or options.tables]

        def count(name: str, trees: Trees) -> None:
            outcome.counts[name] = Counts.of(trees, treebank.gold)
            outcome.words[name] = word_counts(trees, treebank) if trees.cells else {}
            if treebank.deps and (trees.deps or has_graph_model(pipeline.bundle)):
                deps = trees.deps or parses.graphs(trees, treebank.lemmas)
                outcome.edges[name] = edge_counts(deps, treebank)

        for name in (name for name in methods if name not in ORACLES):
            warn_of_pieces(pipeline.methods[name], treebank.sentences, warnings)
        for tagger, group in self._passes(methods).items():
            tagging = ParseOptions(
                method=tagger,
                lang=treebank.lang,
                gloss_map=options.gloss_map,
                translation_lang=options.translation_lang,
            )
            parses = Parses(pipeline, treebank.sentences, self._profile, tagging, warnings, advance)
            wanted = {m: self._options_of(m, treebank) for m in group if m not in ORACLES}
            parses.run(wanted, parsers if tagger == _PLAIN else [], workers, options.beam)
            for name, trees in parses.methods.items():
                count(name, trees)
            outcome.translated = max(outcome.translated, parses.translated)
            if group or not outcome.tags:
                outcome.tags[""] = treebank.gold.tag_counts(parses.tags)
            if tagger != _PLAIN:
                outcome.tags |= dict.fromkeys(group, outcome.tags[""])
        for name, system in self._outside.items():
            count(name, system[treebank.name])
        if parsers:
            outcome.sources = self._source_scores(treebank, parses, partial(advance, 0))
            for name in oracles:
                weights = outcome.sources.oracle_weights(name, self._best_few())
                count(name, parses.reparsed(weights, bool(options.rules), workers))
        return outcome

    def _source_scores(
        self, treebank: GoldTreebank, parses: Parses, check: CancelCheck
    ) -> SourceScores:
        allowed, bundle, predicted = self._candidates[treebank.name], self._pipeline.bundle, None
        counts = [Counts.of(trees, treebank.gold).sentences for trees in parses.parsers.values()]
        scores = {
            name: ranker.score(parses.ranker_input, treebank.lang, treebank.warnings)[allowed]
            for name, ranker in RANKERS.items()
            if self._is_compared(ranker) and not _obstacle(ranker, treebank)
        }
        if self._options.tables:
            by_window = [predicted_uas(bundle, words, check) for words, _, _ in parses.windows]
            predicted = np.vstack(by_window)[:, allowed]
        return SourceScores(treebank, list(parses.parsers), np.stack(counts, 1), scores, predicted)

    def _is_compared(self, ranker: Ranker) -> bool:
        """One whose judge has seen every source stays out of a strict comparison, unless named."""
        is_strict = self._options.restricts or "paper" in names(self._options.methods)
        is_named = any(self._method(name).ranker is ranker for name in self._wanted)
        is_fair = is_named or not (is_strict and ranker.needs_generalist)
        return is_fair and ranker.works_with(self._pipeline.bundle)

    def _adjustable(self, name: str) -> bool:
        return name == "ens-or-sbps" if name in ORACLES else self._method(name).adjustable

    def _options_of(self, name: str, treebank: GoldTreebank) -> ParseOptions:
        taken = self._method(name).options
        search = {key: value for key, value in self._options.for_families.items() if key in taken}
        options = ParseOptions(method=name, lang=treebank.lang, rules=self._options.rules, **search)
        options = replace(options, exclude=self._options.exclude, among=self._options.among)
        if not self._adjustable(name):
            return options
        return replace(options, top_k=self._options.top_k, threshold=self._options.threshold)

    def _best_few(self) -> Selection:
        if self._options.selects:
            return Selection(self._options.top_k, self._options.threshold)
        return Selection(**self._pipeline.bundle.selection.get("ens-or-sbps", {"top_k": 8}))


def _expand(wanted: list[str], known: list[str]) -> list[str]:
    choices = {"none": list[str]()} | {name: [name] for name in known}
    # What "all" runs must not depend on what is installed.
    choices |= {"all": [name for name in known if name != LEXICAL.name], "paper": list(PAPER)}
    for name in wanted or [""]:
        if name not in choices:
            raise unknown("method", name, choices, "methods")
    return list(dict.fromkeys(method for name in wanted for method in choices[name]))


def _obstacle(ranker: Ranker, treebank: GoldTreebank) -> str | None:
    """Why the ranker cannot run on the treebank, if it cannot."""
    if ranker.lacks and not treebank.lang:
        return f"the language of {treebank.name} is not known"
    cause = ranker.lacks(treebank.lang) if ranker.lacks and treebank.lang else None
    return cause and f"{cause}, the language of {treebank.name}"


def _progress_counter(total: int, progress: Callable[[float], None] | None) -> Advance:
    done, lock = 0, threading.Lock()

    def advance(words: int) -> None:
        nonlocal done
        with lock:
            done += words
            if progress:
                progress(done / total)

    return advance
