"""The rows of Stanza's sentences and Udapi's trees. Neither library is imported."""

from collections.abc import Iterable, Iterator
from typing import Any

from ilps.corpus.columns import CONLLU

Row = list[Any]
_HEAD = CONLLU.index("HEAD")


def toolkit(value: object) -> str | None:
    """`stanza` or `udapi`, for an object of theirs."""
    packages = (kind.__module__.partition(".")[0] for kind in type(value).__mro__)
    return next((name for name in packages if name in ("stanza", "udapi")), None)


def unpacked(items: Iterable[Any]) -> Iterator[Any]:
    """The items, with a document's or a bundle's sentences in its place."""
    for item in items:
        held = {"stanza": "sentences", "udapi": "trees"}.get(toolkit(item) or "")
        yield from getattr(item, held, [item]) if held else [item]


def comments_and_rows(sentence: Any) -> tuple[list[str], list[Row]]:
    """A sentence's comments and rows. A cell is None if blank, and need not be a string."""
    return _of_stanza(sentence) if toolkit(sentence) == "stanza" else _of_udapi(sentence)


def _of_stanza(sentence: Any) -> tuple[list[str], list[Row]]:
    lines = f"{sentence:C}".strip("\n").split("\n")
    rows: list[Row] = [line.split("\t") for line in lines if not line.startswith("#")]
    # Stanza writes a made-up head for a word that has none.
    heads = {str(word.id): word.head for word in sentence.words}
    for row in rows:
        row[_HEAD : _HEAD + 1] = [heads.get(row[0])]
    return [line for line in lines if line.startswith("#")], rows


def _of_udapi(root: Any) -> tuple[list[str], list[Row]]:
    rows: dict[tuple[float, int], Row] = {}
    for node in root.descendants_and_empty:
        # A node that has not been parsed hangs from the root, with no label.
        has_head = node.parent is not None and (node.parent.ord or node.deprel not in (None, "_"))
        arc = (node.parent.ord if has_head else None, node.deprel, node.raw_deps)
        cells = (node.form, node.lemma, node.upos, node.xpos, node.feats, *arc, node.misc)
        rows[node.ord, 1] = [node.ord, *cells]
    for token in root.multiword_tokens:
        cells = (token.form, None, None, None, token.feats, None, None, None, token.misc)
        rows[token.words[0].ord, 0] = [token.ord_range, *cells]
    comments = [
        f"# {key}" if value is True else f"# {key} id = {value}"
        for key, value in (("newdoc", root.newdoc), ("newpar", root.newpar))
        if value
    ]
    comments += [f"# sent_id = {root.sent_id}", f"# text = {' '.join(root.get_sentence().split())}"]
    # Lines such as $TEXT hold the places of those above.
    comments += [f"#{line}" for line in root.comment.splitlines() if not line.startswith("$")]
    return comments, [rows[place] for place in sorted(rows)]
