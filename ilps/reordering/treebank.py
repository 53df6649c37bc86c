"""`reorder`: a source's trees, in the order that a target's tags and trees make likeliest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ilps.corpus import Sentence, Warnings, gold_heads
from ilps.corpus.conllu.writer import skipped, to_conllu
from ilps.corpus.inventory import BLANK, TAG_INDEX
from ilps.errors import InputError
from ilps.library.pipeline import Pipeline, load
from ilps.options import takes
from ilps.pipeline.options import InputOptions
from ilps.reading import Input, ReadOptions, read
from ilps.reordering.chart import DEFAULT_SEARCH, Search, best_order
from ilps.reordering.phrases import phrases
from ilps.reordering.rewriting import check_references, permuted
from ilps.reordering.states import StateModel
from ilps.reordering.target import TargetModel, about_target, target_model

_TARGETS_OPTIONS = ("format", "encoding", "tag_map", "tiers", "gloss_lang")


@dataclass
class ReorderResult:
    """The source's sentences in their new word order."""

    sentences: list[Sentence]
    warnings: list[str]

    def to_conllu(self) -> str:
        return "".join(map(to_conllu, self.sentences))


@takes(InputOptions)
def reorder(
    source: Input, *, like: Input, pipeline: Pipeline | None = None, options: InputOptions
) -> ReorderResult:
    """Rewrite the trees of `source` in the word order of the sentences `like`.

    The options are for reading `like`. Only `skip_bad` and `max_words` also apply to `source`.
    """
    pipeline, target_warnings, warnings = pipeline or load(), Warnings(), Warnings()
    target = pipeline.read(like, options, target_warnings)
    model = target_model(pipeline, target, options, target_warnings)
    sentences = list(reordered(read_source(source, options, warnings), model, warnings))
    return ReorderResult(sentences, about_target(target_warnings.messages()) + warnings.messages())


def read_source(
    source: Input, options: ReadOptions, warnings: Warnings, name: str | None = None
) -> Iterator[Sentence]:
    """Sentences with whole trees. With `skip_bad`, the others come as skipped ones."""
    source_options = ReadOptions(skip_bad=options.skip_bad, max_words=options.max_words)
    trees = 0
    try:
        for sentence in read(source, source_options, warnings, name=name):
            if sentence.problem is None and (problem := _fault(sentence)):
                if not options.skip_bad:
                    raise problem
                sentence = skipped(sentence, problem, warnings)
            trees += sentence.problem is None
            yield sentence
    except InputError as error:
        if error.field not in _TARGETS_OPTIONS:
            raise
        remedy = f"{error.remedy} Here that is for the target: give it to `ilps convert` first."
        raise InputError(error.cause, remedy, source=error.source, line=error.line) from None
    if not trees:
        raise warnings.skipped[0] if warnings.skipped else InputError("The source is empty.")


def _fault(sentence: Sentence) -> InputError | None:
    for name, column in (("tree", sentence.heads), ("UPOS tags", sentence.tags)):
        if set(column) == {BLANK}:
            remedy = (
                "The source must be a treebank. `ilps parse --keep` fills in what is missing, and "
                "$skip_bad leaves such sentences as they are."
            )
            return sentence.fault(InputError(f"the sentence has no {name}.", remedy))
    try:
        gold_heads(sentence)
        check_references(sentence)
    except InputError as problem:
        return problem
    return None


def reordered(
    sentences: Iterable[Sentence],
    model: TargetModel,
    warnings: Warnings,
    search: Search = DEFAULT_SEARCH,
) -> Iterator[Sentence]:
    """Each sentence in its best order. Skipped ones pass through."""
    states = StateModel(model.trigrams)
    for sentence in sentences:
        if sentence.problem is not None:
            yield sentence
            continue
        tags = np.array([TAG_INDEX[tag] for tag in sentence.tags])
        side_costs = model.directions.side_costs(sentence.deprels)
        order = best_order(states, tags, side_costs, phrases(sentence), search)
        if order != sorted(order) and any("Entity=" in cell for cell in sentence.column("MISC")):
            what = "The brackets of Entity stay on their words, and may no longer enclose a mention"
            warnings.count(what, "sentence", sentence.line)
        yield permuted(sentence, order)
