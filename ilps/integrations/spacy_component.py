"""The spaCy component `ilps`. spaCy imports this file through its entry point."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

Token.set_extension("ilps_confidence", default=None, force=True)
Token.set_extension("ilps_enhanced", default=None, force=True)
Doc.set_extension("ilps_warnings", default=None, force=True)


@Language.factory(  # type: ignore[untyped-decorator]
    "ilps",
    default_config={"method": "auto", "lang": None, "profile": None, "bundle": None, "options": {}},
    assigns=["token.head", "token.dep", "token.pos", "token.is_sent_start", "doc.sents"],
)
def make_parser(
    nlp: Language,
    name: str,
    method: str,
    lang: str | None,
    profile: str | None,
    bundle: str | None,
    options: dict[str, Any],
) -> "SpacyParser":
    """`options` are any others of `Pipeline.parse`."""
    return SpacyParser(bundle, {"method": method, "lang": lang, "profile": profile, **options})


class SpacyParser:
    """Gives each sentence of a `Doc` its tree, and each untagged word a tag."""

    def __init__(self, bundle: str | None, options: dict[str, Any]) -> None:
        # Every spaCy pipeline imports this file, and few of them need the networks.
        from ilps.library.pipeline import load

        self._pipeline, self._options = load(bundle, threads=1), options
        self._pipeline.parse([], **options)  # refuses bad options now

    def __call__(self, doc: Doc) -> Doc:
        if not doc.has_annotation("SENT_START"):
            Sentencizer()(doc)
        sentences = list(_sentences(doc))
        inputs = [{"words": list(map(_word, words))} for words in sentences]
        result = self._pipeline.parse(inputs, **self._options)
        # White space hangs from the word before it, as under spaCy's own parser.
        words = [token.i for token in doc if not token.is_space]
        heads = np.arange(len(doc))
        if words:
            heads = np.array(words)[(np.searchsorted(words, heads, "right") - 1).clip(0)]
        labels = ["dep" if words else "ROOT"] * len(doc)
        for tokens, tree in zip(sentences, result, strict=True):
            for token in tokens if not tree.heads else ():  # a sentence that was skipped
                heads[token.i], labels[token.i] = tokens[0].i, ""
            for at, head in enumerate(tree.heads):
                token = tokens[at]
                heads[token.i] = tokens[head - 1].i if head else token.i
                labels[token.i] = tree.deprels[at] if head else "ROOT"
                token.pos_ = token.pos_ or tree.tags[at].strip("_")
                if "LEMMA" in tree.learnt_cells and not token.lemma_:
                    token.lemma_ = tree.lemmas[at]
                if "FEATS" in tree.learnt_cells and not token.has_morph():
                    token.set_morph(tree.feats[at])
                token._.ilps_confidence = tree.confidences[at]
                token._.ilps_enhanced = None if tree.deps is None else []
            for edge in tree.enhanced:
                added = tokens[edge.head - 1].i, edge.deprel, edge.confidence
                tokens[edge.dependent - 1]._.ilps_enhanced.append(added)
        hashes = np.array([doc.vocab.strings.add(label) for label in labels], np.uint64)
        arcs = [(heads - np.arange(len(doc))).astype(np.uint64), hashes]
        doc._.ilps_warnings = result.warnings
        return doc.from_array(["HEAD", "DEP"], np.column_stack(arcs))


def _sentences(doc: Doc) -> Iterator[list[Token]]:
    return filter(None, ([token for token in span if not token.is_space] for span in doc.sents))


def _word(token: Token) -> dict[str, Any]:
    tag = token.pos_ if token.pos_ not in ("", "SPACE", "EOL") else "_"
    return {"form": " ".join(token.text.split()), "upos": tag, "feats": str(token.morph) or None}
