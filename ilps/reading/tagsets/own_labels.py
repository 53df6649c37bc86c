"""A linguist's own parts of speech, which interlinear text keeps in XPOS."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from ilps.corpus.annotation import cleared
from ilps.corpus.conllu.block import ConlluBlock
from ilps.corpus.inventory import BLANK, UPOS
from ilps.corpus.sentence import OWN_LABELS, Sentence, is_punctuation
from ilps.corpus.warnings import Warnings, quoted
from ilps.reading.tagsets.mapping import Tagset, likeliest_upos
from ilps.reading.tagsets.usual_labels import usual_upos

_MAX_SHOWN = 60
_MAX_OFFERED = 20


def mapped_upos(label: str, tagset: Tagset) -> str | None:
    """The UPOS of a label that the tag map names, or that is a UPOS name in capitals."""
    mapped = tagset.mapped(label) or tagset.mapped(label.replace("_", " "))
    return mapped or (label if label in UPOS else None)


def with_tags(sentence: Sentence, upos: Callable[[str], str | None]) -> Sentence:
    """The sentence with each blank tag filled, where `upos` knows the word's label."""
    tags = [
        (upos(label) or BLANK) if tag == BLANK != label else tag
        for tag, label in zip(sentence.tags, sentence.column("XPOS"), strict=True)
    ]
    return replace(sentence, tags=tags, own_labels=True)


def without_mapped_tags(sentence: Sentence, tagset: Tagset) -> Sentence:
    """With blanks for the tags that only repeat its labels, so that a correction can overrule them.

    A sentence with a head, or with some other tag, has been annotated and is left as it is.
    """
    pairs = set(zip(sentence.tags, sentence.column("XPOS"), strict=True))
    upos = partial(mapped_upos, tagset=tagset) if sentence.own_labels else tagset.mapped
    mapped = [tag == upos(label) for tag, label in pairs if tag != BLANK]
    if not (mapped and all(mapped)) or set(sentence.heads) != {BLANK}:
        return sentence
    comments = sentence.comments + f"{OWN_LABELS}\n" * (OWN_LABELS not in sentence.comments)
    return replace(cleared(sentence, "UPOS"), own_labels=True, comments=comments)


class XposMapper:
    """Fills blank tags from XPOS by the tag map, and offers a map for what it lacks."""

    def __init__(self, tagset: Tagset, warnings: Warnings) -> None:
        self.tagset, self.warnings = tagset, warnings
        self.unmapped: dict[str, str] = {}

    @staticmethod
    def may_fill(block: ConlluBlock) -> bool:
        """Whether `fill` may have work to do on some of its sentences."""
        has_gaps = BLANK in block.tags and not block.is_blank("XPOS")
        return has_gaps or block.holds(OWN_LABELS.encode())

    def fill(self, sentence: Sentence) -> Sentence:
        if sentence.own_labels or OWN_LABELS in sentence.comments:
            return with_tags(sentence, lambda label: mapped_upos(label, self.tagset))
        if BLANK not in sentence.tags or set(sentence.column("XPOS")) == {BLANK}:
            return sentence
        filled = replace(with_tags(sentence, self._upos), own_labels=False)
        if count := sentence.tags.count(BLANK) - filled.tags.count(BLANK):
            self.warnings.count("Filled blank UPOS by mapping XPOS", "word", sentence.line, count)
        return filled

    def _upos(self, label: str) -> str | None:
        tag = self.tagset.mapped(label)
        if not tag and label[:40] not in self.unmapped and len(self.unmapped) < _MAX_OFFERED:
            self.unmapped[label[:40]] = likeliest_upos(label[:40])
            pairs = ", ".join(map(" ".join, self.unmapped.items())).replace("$", "$$")
            self.warnings.add(
                "Words with no UPOS have XPOS, which was not used.",
                f'To use it, map it with $tag_map, as in "{pairs}".',
                topic="XPOS",
            )
        return tag


class UsualLabels:
    """Reads labels in their usual meanings, and remembers them for one warning."""

    def __init__(self) -> None:
        self.used: dict[str, str | None] = {}

    def upos(self, label: str) -> str | None:
        if label not in self.used:
            self.used[label] = usual_upos(label)
        return self.used[label]

    def warn(self, warnings: Warnings, source: str, left_out: Mapping[str, int] = {}) -> None:
        """`left_out` counts what else was not used."""
        known = [f"{quoted(label)} as {tag}" for label, tag in self.used.items() if tag]
        unknown = [quoted(label) for label, tag in self.used.items() if not tag]
        unused = [f"{what} ({amount:,})" for what, amount in left_out.items()]
        unused += [f"the labels {', '.join(unknown[:_MAX_SHOWN])}"] if unknown else []
        parts = [f"read {', '.join(known[:_MAX_SHOWN])}"] if known else []
        parts += [f"left out {'; '.join(unused)}"] if unused else []
        if parts:
            remedy = "Map labels otherwise with $tag_map." if self.used else ""
            warnings.add(f"In {source}, {', and '.join(parts)}.", remedy)


def with_label_tags(
    sentences: Iterable[Sentence], tagset: Tagset, warnings: Warnings
) -> list[Sentence]:
    """Sentences to learn from. Those with own labels gain the UPOS that these stand for.

    A word that the user has tagged elsewhere, with the same gloss and label, gets that tag instead.
    """
    labels, sentences = UsualLabels(), list(sentences)
    given: defaultdict[tuple[str, str | None, str], Counter[str]] = defaultdict(Counter)
    for sentence in filter(_is_labelled, sentences):
        for word, tag in zip(_words(sentence), sentence.tags, strict=True):
            if tag != BLANK:
                given[word][tag] += 1

    def upos(form: str, gloss: str | None, label: str) -> str:
        if (form, gloss, label) in given:
            return given[form, gloss, label].most_common(1)[0][0]
        found = label != BLANK and (mapped_upos(label, tagset) or labels.upos(label))
        # Linguists do not label punctuation.
        return found or ("PUNCT" if is_punctuation(form) else BLANK)

    def tagged(sentence: Sentence) -> Sentence:
        pairs = zip(_words(sentence), sentence.tags, strict=True)
        return replace(sentence, tags=[upos(*word) if tag == BLANK else tag for word, tag in pairs])

    sentences = [tagged(each) if _is_labelled(each) else each for each in sentences]
    labels.warn(warnings, "the text")
    return sentences


def _is_labelled(sentence: Sentence) -> bool:
    return sentence.own_labels and set(sentence.column("XPOS")) != {BLANK}


def _words(sentence: Sentence) -> Iterator[tuple[str, str | None, str]]:
    forms = map(str.casefold, sentence.forms)
    return zip(forms, sentence.glosses, sentence.column("XPOS"), strict=True)
