"""Parsing the windows of an input, on several threads."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, repeat
from typing import Self, TypeVar

import numpy as np

from ilps.compiled import always_compile
from ilps.corpus import Sentence, Warnings
from ilps.corpus.inventory import BLANK, TAGS
from ilps.corpus.window import Window
from ilps.decoding.confidence import ARC_FEATURES, confidence
from ilps.decoding.trees import Annotation, Labels
from ilps.features import Batch, CancelCheck, Floats, Words
from ilps.features.gloss_feats import glossed_feats
from ilps.features.glosses import Glosses
from ilps.features.projection import ProjectedTree
from ilps.features.words import BATCH_WORDS
from ilps.morphology.model import filled_columns
from ilps.pipeline.graphs import WindowGraphs, graph_model
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.pieces import warn_of_pieces
from ilps.pipeline.plan import Plan
from ilps.pipeline.results import Tree, Vote
from ilps.pipeline.run import Run, TaggedWindow
from ilps.tagging.calibration import allow_for_tags, regression_for
from ilps.tagging.projection_calibration import allow_for_projected_arcs

Item = TypeVar("Item")


def checking(items: Iterable[Item], check: CancelCheck) -> Iterator[Item]:
    """The items, with a chance to stop before each."""
    for item in items:
        check()
        yield item


class Workers(ThreadPoolExecutor):
    """Threads that share batches. These are the same for any number, and so are the results."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._count = count

    def __exit__(self, *failure: object) -> None:
        self.shutdown(cancel_futures=True)

    def start(self, work: Callable[[Batch], None], words: Words) -> Callable[[], object]:
        """The function that comes back waits until `work` is done with every batch."""
        batches, is_long = words.batches(), len(words) > BATCH_WORDS
        if is_long:
            always_compile()
        # The first batch prepares what all of them share, which threads would each prepare.
        for batch in islice(batches, 1 if is_long and self._count > 1 else None):
            work(batch)
        return partial(list, self.map(work, batches))


def parse_windows(
    run: Run, tagged: Iterable[TaggedWindow], with_confidence: bool = True
) -> Iterator["ParsedWindow"]:
    """In order. While workers parse one window, this thread writes the last and reads the next."""
    pending, plan = deque[ParsedWindow](), None
    with Workers(run.threads) as workers:
        for window, words, ranker_input in tagged:
            pending.append(parsed := ParsedWindow(run, window, words))
            if words:
                warn_of_pieces(run.method, window, run.warnings)
                if plan is None or plan.ranker_input is not ranker_input:
                    plan = Plan(run, ranker_input)
                parsed.start(plan, workers, with_confidence)
            while len(pending) > (run.threads > 1):
                yield pending.popleft().finish()
        yield from map(ParsedWindow.finish, pending)


class ParsedWindow:
    """Sentences that are being parsed. `words` leaves out those that were skipped."""

    def __init__(self, run: Run, sentences: Window, words: Words) -> None:
        self._run, self._options, self._sentences, self.words = run, run.options, sentences, words
        self.confidences: list[float] = []
        self._graphs: WindowGraphs | None = None
        self._filled = filled_columns(words)
        self._writes_feats = (
            run.options.gloss_feats and words.has([Glosses]) and "FEATS" not in self._filled
        )

    def start(self, plan: Plan, workers: Workers, with_confidence: bool) -> None:
        """Not for a window without words."""
        size, self._plan, self._weights = len(self.words), plan, plan.weights(self.words)
        self._heads, self._labels = np.zeros((2, size), np.int64)
        self._features = np.zeros((size * with_confidence, ARC_FEATURES), np.float32)
        self._votes = {
            name: np.zeros(size, np.int32) for name in plan.members if self._options.votes
        }
        self._surprisals = np.zeros(size * ("surprisal" in self._run.method.options))
        self._sentence_bits = np.zeros(len(self.words.lengths))
        self._kept = None
        if self._options.keep:
            self._kept = Annotation.read(list(filter(len, self._sentences)), plan.labels)

        def parse(batch: Batch) -> None:
            self._run.check()
            cache, at = plan.cache(batch), batch.positions
            decoded = plan.parse(cache, self._weights, self._kept, with_features=with_confidence)
            self._heads[at], self._labels[at] = decoded.heads, decoded.labels
            if decoded.features is not None:
                self._features[at] = decoded.features
            if decoded.surprisals is not None:
                self._surprisals[at] = decoded.surprisals[:, :-1]
                self._sentence_bits[batch.sentences] = decoded.surprisals.sum(1)
            for member, heads in decoded.votes.items():
                self._votes[member][at] = heads

        self._wait = workers.start(parse, self.words)

    def _confidences(self) -> Floats:
        words, plan, bundle = self.words, self._plan.judge, self._run.bundle
        probabilities = confidence(words, self._features, plan.calibration, plan.confidence_shift)
        if words.tag_probabilities is not None:
            # A tuned parser stays confident on doubtful tags, unlike those of the fit.
            fitted = not plan.is_led_by_profile
            weights = bundle.tag_calibration.get(regression_for("arcs", words)) if fitted else None
            probabilities = allow_for_tags(probabilities, words, self._heads, weights)
        probabilities = allow_for_projected_arcs(probabilities, words, self._heads, bundle)
        if self._kept is not None:
            probabilities[self._kept.heads >= 0] = 1
        return probabilities

    def finish(self) -> Self:
        """Wait until the sentences are parsed."""
        if self.words:
            self._wait()
            confidences = self._confidences() if len(self._features) else None
            self.confidences = [] if confidences is None else confidences.tolist()
            if self._options.wants_graphs:
                self._graphs = self._enhanced(confidences)
        return self

    def _enhanced(self, confidences: Floats | None) -> WindowGraphs:
        graphs = WindowGraphs(
            graph_model(self._run.bundle),
            self.words,
            self._heads,
            self._labels,
            self._names,
            self._run.warnings,
            confidences=confidences,
            lemmas=self._column("LEMMA") if self._options.case_markers else None,
            check=self._run.check,
        )
        graphs.merge(self._sentences, self._run.warnings, keep=self._options.keep)
        return graphs

    def _column(self, name: str) -> list[str]:
        filled = self._filled.get(name)
        return filled.cells.tolist() if filled else self._sentences.column(name)

    @cached_property
    def _has_guesses(self) -> bool:
        """Whether lemmas or FEATS were added, which only a mark tells from the input's own."""
        return any(self._column(name) != self._sentences.column(name) for name in self._filled)

    @property
    def _names(self) -> Labels:
        return self._kept.names if self._kept else self._plan.labels

    def _arcs(self) -> tuple[list[int], list[str]]:
        return self._heads.tolist(), np.array(self._names.names, object)[self._labels].tolist()

    def _skipped(self, sentence: Sentence) -> Tree:
        return Tree(sentence, sentence.tags, deps=[] if self._options.wants_graphs else None)

    def to_conllu(self, options: ParseOptions, warnings: Warnings) -> Iterator[bytes]:
        """In pieces. Where only tags and arcs are new, no tree needs to become an object."""
        marked = any(options.marks.values()) or options.mark_drafts or options.surprisal
        marked = marked or self._sentences.has_status or self._writes_feats or self._has_guesses
        if self.words and not marked:
            deps = self._graphs.deps if self._graphs else None
            guessed = self.words.tag_probabilities is not None
            tags = np.array(TAGS, object)[self.words.tags].tolist() if guessed else None
            return self._sentences.write(*self._arcs(), warnings, deps, tags)
        return (tree.to_conllu(**options.marks, warnings=warnings).encode() for tree in self)

    def __iter__(self) -> Iterator[Tree]:
        if not self.words:
            yield from map(self._skipped, self._sentences)
            return
        (heads, deprels), confidences = self._arcs(), self.confidences
        voters: Iterator[list[Vote]] = map(self._plan.describe, self._weights)
        voters = repeat(next(voters)) if len(self._weights) == 1 else voters
        options, bits = self._options, map(float, self._sentence_bits)
        guessed, end = self.words.tag_probabilities is not None, 0
        for sentence in self._sentences:
            if not (tags := sentence.tags):
                yield self._skipped(sentence)
                continue
            span = slice(end, end := end + len(tags))
            if guessed and BLANK in tags:
                tags = [TAGS[tag] for tag in self.words.tags[span]]
            if self._writes_feats:
                misc = sentence.column("MISC")
                feats = glossed_feats(sentence.feats, tags, misc, self._run.gloss_map)
                sentence = sentence if feats == sentence.feats else replace(sentence, feats=feats)
            tree = Tree(sentence, tags, heads[span], deprels[span], next(voters), confidences[span])
            tree.kept, tree.marks_draft = options.keep, options.mark_drafts or self._has_guesses
            tree.fill(self._filled, span)
            if len(self._surprisals):
                tree.surprisals = self._surprisals[span].tolist()
                total = next(bits)
                tree.log_probability = None if math.isnan(total) else -total * math.log(2)
                tree.strategy, tree.marks_surprisal = self._plan.strategy, options.surprisal
            if self._graphs:
                tree.deps, tree.enhanced = self._graphs.deps[span], self._graphs.edges(span)
            if options.alignment and self.words.has([ProjectedTree]):
                tree.alignment = self.words.layer(ProjectedTree).alignment(span)
            if self._votes:
                tree.votes = {name: self._votes[name][span].tolist() for name, _ in tree.parsers}
            yield tree
