"""Putting trees into Stanza's and Udapi's documents, whose other annotation stays."""

from collections.abc import Iterator, Sequence
from typing import Any

from ilps.corpus import Sentence
from ilps.corpus.annotation import has_graph
from ilps.corpus.inventory import BLANK
from ilps.errors import InputError
from ilps.reading.objects.toolkits import toolkit, unpacked


def fill_stanza(trees: Sequence[Sentence], document: Any) -> None:
    sentences = _sentences(document, "stanza")
    words = [sentence.words for sentence in sentences]
    for tree, at in _matched(trees, [[word.text for word in own] for own in words]):
        for word, (tag, head, deprel, lemma, feats) in zip(words[at], _rows(tree), strict=True):
            word.upos, word.head, word.deprel = _filled(word.upos, tag), int(head), deprel
            word.lemma, word.feats = _filled(word.lemma, lemma), _filled(word.feats, feats)
        for word, cell in zip(words[at], _graph(tree), strict=False):
            word.deps = cell
        sentences[at].build_dependencies()


def fill_udapi(trees: Sequence[Sentence], document: Any) -> None:
    roots = _sentences(document, "udapi")
    for tree, at in _matched(trees, [[node.form for node in root.descendants] for root in roots]):
        nodes = [roots[at], *roots[at].descendants]
        roots[at].flatten()  # or else an old arc and a new one could form a cycle
        for node, (tag, head, deprel, lemma, feats) in zip(nodes[1:], _rows(tree), strict=True):
            node.upos, node.parent, node.deprel = _filled(node.upos, tag), nodes[int(head)], deprel
            node.lemma, node.feats = _filled(node.lemma, lemma), _filled(str(node.feats), feats)
        for node, cell in zip(nodes[1:], _graph(tree), strict=False):
            node.raw_deps = cell


def _sentences(document: Any, name: str) -> list[Any]:
    sentences = list(unpacked(document if isinstance(document, list | tuple) else [document]))
    if any(toolkit(sentence) != name for sentence in sentences):
        cause = f"{type(document).__name__} is no document of {name.title()}."
        raise InputError(cause, "Give a document, or its sentences.", field="document")
    return sentences


def _matched(trees: Sequence[Sentence], forms: list[list[str]]) -> Iterator[tuple[Sentence, int]]:
    """Each tree that was not skipped, with its place. All are checked before any is given."""
    remedy = "Give the document that was parsed."
    if len(trees) != len(forms):
        cause = f"there are {len(trees)} trees, and {len(forms)} sentences in the document."
        raise InputError(cause, remedy, field="document")
    for at, (tree, own) in enumerate(zip(trees, forms, strict=True)):
        if tree.heads and list(tree.forms) != [form or BLANK for form in own]:
            raise InputError("the document has other words.", remedy, source=f"sentences[{at}]")
    return ((tree, at) for at, tree in enumerate(trees) if tree.heads)


def _rows(tree: Sentence) -> Iterator[tuple[str, ...]]:
    return zip(*map(tree.column, ("UPOS", "HEAD", "DEPREL", "LEMMA", "FEATS")), strict=True)


def _filled(old: str | None, new: str) -> str | None:
    return new if new != BLANK and old in (None, "", BLANK) else old


def _graph(tree: Sentence) -> Sequence[str]:
    return tree.column("DEPS") if has_graph(tree) else ()
