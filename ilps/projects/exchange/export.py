"""A project as valid CoNLL-U, in which each sentence is marked as a draft or as checked."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.annotation import annotated, with_graph
from ilps.corpus.cells import GUESSED
from ilps.corpus.conllu.block import from_block
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.inventory import universal
from ilps.corpus.trees import tree_faults
from ilps.corpus.window import Window
from ilps.decoding.enhanced.model import GraphModel
from ilps.decoding.trees import UD_LABELS, Annotation
from ilps.features import Words
from ilps.features.gloss_feats import GlossMap, with_gloss_feats
from ilps.pipeline.graphs import WindowGraphs
from ilps.projects.exchange.marks import mark_of
from ilps.projects.storage.columns import without_unwanted_guesses
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Json, Record
from ilps.projects.storage.texts import NEWDOC, declared_name, with_newdoc

_GRAPHS_AT_ONCE = 2_000


def export(project: Project, status: str | None = None) -> Iterator[str]:
    """The sentences' blocks of CoNLL-U, as they all stood at one moment."""
    options, texts = project.options, groupby(project.snapshot(status), lambda record: record.text)
    records = ((record, not at) for _, text in texts for at, record in enumerate(text))
    return (to_conllu(_marked(record, options, is_first)) for record, is_first in records)


def with_graphs(
    blocks: Iterable[str],
    model: GraphModel,
    warnings: Warnings,
    *,
    case_markers: bool = False,
    gloss_map: GlossMap | None = None,
) -> Iterator[str]:
    """An export with its blank DEPS filled, and marked so that an import leaves those out."""
    sentences = map(from_block, blocks)
    while trees := list(islice(sentences, _GRAPHS_AT_ONCE)):
        window, arcs = Window(trees), Annotation.read(trees, UD_LABELS)
        words = Words.encode(with_gloss_feats(tree, gloss_map or {}) for tree in trees)
        lemmas = window.column("LEMMA") if case_markers else None
        graphs = WindowGraphs(
            model, words, arcs.heads, arcs.labels, arcs.names, warnings, lemmas=lemmas
        )
        graphs.merge(window, warnings, keep=True)
        for tree, start in zip(trees, words.starts.tolist(), strict=True):
            deps = graphs.deps[start : start + len(tree)]
            if mark := drafts.graph_comment(tree, deps):
                tree.comments += f"# {mark}\n"
            yield to_conllu(with_graph(tree, deps))


def _marked(record: Record, options: Json, opens_text: bool) -> Sentence:
    shown = as_tree(sentence := without_unwanted_guesses(record.sentence, options))
    words = [drafts.CHECKED]
    if not record.checked:
        words = [drafts.tree_mark(shown), *_unresolved(sentence, shown)]
    declared = declared_name(shown) if NEWDOC.search(shown.comments) else None
    if declared not in (("", record.text) if opens_text else (None,)):
        shown = with_newdoc(shown, record.text if opens_text else None)
    words += [mark_of(record, shown), *drafts.optional_marks(shown, always=True)]
    return replace(shown, comments=f"{shown.comments}# {' '.join(words)}\n")


def _unresolved(draft: Sentence, tree: Sentence) -> Iterator[str]:
    """The arcs that a person set and the tree lacks, as `unresolved:WORD:HEAD:LABEL`."""
    for old, new in zip(draft.rows(), tree.rows(), strict=True) if tree is not draft else ():
        if any(
            new.origins[name].is_guess > origin.is_guess for name, origin in old.origins.items()
        ):
            yield f"unresolved:{old['ID']}:{old['HEAD']}:{old['DEPREL']}"


def as_tree(sentence: Sentence) -> Sentence:
    """The draft as a tree. To end a cycle or a second root, guesses go before a person's arcs."""
    if not tree_faults(sentence):
        return sentence
    cells = {name: list(sentence.column(name)) for name in ("HEAD", "DEPREL")}
    origins, ids = {name: list(sentence.origins(name)) for name in cells}, sentence.column("ID")
    heads: dict[str, str] = {}

    def top(id: str) -> str:
        while id in heads:
            id = heads[id]
        return id

    for word in sorted(range(len(sentence)), key=lambda word: origins["HEAD"][word].is_guess):
        head = sentence.heads[word]
        is_second_root = head == "0" and "0" in heads.values()
        if head.isdigit() and top(head) != ids[word] and not is_second_root:
            heads[ids[word]] = head
    root = min(ids, key=lambda id: (heads.get(id) != "0", id in heads))
    for word, id in enumerate(ids):
        if id not in heads:
            cells["HEAD"][word], origins["HEAD"][word] = "0" if id == root else root, GUESSED
        if (id == root) != (universal(sentence.deprels[word]) == "root"):
            cells["DEPREL"][word] = "root" if id == root else "dep"
            origins["DEPREL"][word] = GUESSED
    return annotated(sentence, cells, origins)
