"""A project as valid CoNLL-U, in which each sentence is marked as a draft or as checked."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import islice

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.conllu.writer import unchanged, with_deps
from ilps.corpus.inventory import universal
from ilps.corpus.window import Window
from ilps.decoding.enhanced.model import GraphModel
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import Words
from ilps.pipeline.graphs import WindowGraphs
from ilps.projects.database import Project
from ilps.projects.sentence import ProjectSentence
from ilps.projects.violations import tree_faults

_GRAPHS_AT_ONCE = 2_000
_REVISION = re.compile(rf"(?m)^#[ \t]*{drafts.KEY}\b.* revision:(\d{{1,18}})\b")


def export(project: Project, status: str | None = None) -> Iterator[str]:
    """The blocks, as they all stood at one moment."""
    return (_marked(sentence).to_conllu() for sentence in project.snapshot(status))


def with_graphs(
    blocks: Iterable[str], model: GraphModel, warnings: Warnings, *, case_markers: bool = False
) -> Iterator[str]:
    """An export with its blank DEPS filled, and marked so that an import leaves those out."""
    sentences = (ProjectSentence.from_conllu(block).to_sentence() for block in blocks)
    while trees := list(islice(sentences, _GRAPHS_AT_ONCE)):
        window, arcs = Window(trees), Annotation.read(trees, UD_LABELS)
        words = Words.encode(trees, glosses=True)
        lemmas = window.column("LEMMA") if case_markers else None
        graphs = WindowGraphs(
            model, words, arcs.heads, arcs.labels, arcs.names, warnings, lemmas=lemmas
        )
        graphs.merge(window, warnings, keep=True)
        for tree, start in zip(trees, words.starts.tolist(), strict=True):
            deps = graphs.deps[start : start + len(tree)]
            if mark := drafts.graph_comment(tree, deps):
                tree.comments += f"# {mark}\n"
            yield unchanged(with_deps(tree, deps))


def exported_revision(sentence: Sentence) -> int:
    """The revision that a sentence of an exported file was at."""
    found = _REVISION.search(sentence.comments)
    return int(found[1]) if found else 0


def _marked(own: ProjectSentence) -> ProjectSentence:
    sentence, mark = as_tree(own), [drafts.CHECKED]
    if not sentence.checked:
        mark = [_draft_mark(sentence), *_unresolved(own, sentence)]
    mark += [f"revision:{sentence.revision}"] if sentence.revision else []
    sentence.comments.append(f"# {' '.join(mark)}")
    return sentence


def _draft_mark(sentence: ProjectSentence) -> str:
    given, shown = sentence.to_sentence(guesses=False), sentence.to_sentence()
    tree = shown.tags, shown.heads, shown.deprels
    if mark := drafts.draft_comment(given, *tree):
        return mark
    # A person set every cell, and has yet to check the sentence.
    return re.sub("heads:.*", "heads:none", drafts.draft_comment(given, *tree, kept=False) or "")


def _unresolved(own: ProjectSentence, tree: ProjectSentence) -> Iterable[str]:
    """The arcs that a person set and the tree lacks, as `unresolved:WORD:HEAD:LABEL`."""
    return (
        f"unresolved:{old.id}:{old.head}:{old.deprel}"
        for old, new in zip(own.words, tree.words, strict=True)
        if old.guessed != new.guessed
    )


def as_tree(sentence: ProjectSentence) -> ProjectSentence:
    """A draft with a cycle or a second root gives up guesses first, and then a person's arcs."""
    if not tree_faults(sentence.words):
        return sentence
    sentence = deepcopy(sentence)
    heads: dict[str, str] = {}

    def top(id: str) -> str:
        while id in heads:
            id = heads[id]
        return id

    for word in sorted(sentence.words, key=lambda word: "head" in word.guessed):
        is_second_root = word.head == "0" and "0" in heads.values()
        if word.head.isdigit() and top(word.head) != word.id and not is_second_root:
            heads[word.id] = word.head
    loose = [word for word in sentence.words if word.id not in heads]
    root = next((id for id, head in heads.items() if head == "0"), None) or loose[0].id
    for word in loose:
        word.head = "0" if word.id == root else root
        word.guessed |= {"head"}
    for word in sentence.words:
        if (word.head == "0") != (universal(word.deprel) == "root"):
            word.deprel = "root" if word.head == "0" else "dep"
            word.guessed |= {"deprel"}
    return sentence
