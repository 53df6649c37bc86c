"""Gold treebanks: finding their files, and hiding their trees from the methods."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ilps.corpus import Sentence, Warnings, gold_heads
from ilps.corpus.build import build
from ilps.corpus.cells import gloss_of
from ilps.corpus.inventory import BLANK, RELATION_INDEX, TAG_INDEX, universal
from ilps.corpus.translations import translation_comments
from ilps.errors import InputError
from ilps.features import Ints
from ilps.features.glosses import is_glossed, misc_values
from ilps.pipeline.options import EvaluationOptions

_SUFFIXES = (".conllu", ".conllu.gz")
_UD_NAME = re.compile(r"(?P<id>(?P<lang>[a-z]{2,3})_[a-z0-9]+)-ud-(?P<split>[\w-]+)")


def find_files(paths: Iterable[Path]) -> list[Path]:
    """The files themselves, and those in the folders at any depth. Each comes once."""
    found = [file for path in paths for file in (_search(path) if path.is_dir() else [path])]
    return list({file.resolve(): file for file in found}.values())


def _search(folder: Path) -> list[Path]:
    # A dot leaves out macOS's "._" companions. A packed copy beside its original is the same file.
    files = {
        (path.parent, _stem(path.name)): path
        for path in sorted(folder.rglob("[!.]*"), reverse=True)
        if path.name.lower().endswith(_SUFFIXES) and path.is_file()
    }
    if not files:
        cause = "this folder holds no .conllu or .conllu.gz file."
        remedy = "Name the files themselves."
        raise InputError(cause, remedy, source=str(folder))

    def is_scored(parent: Path, stem: str) -> bool:
        """Of a UD treebank that has a test file, only that one is."""
        ud = _UD_NAME.fullmatch(stem)
        return not ud or ud["split"] == "test" or (parent, f"{ud['id']}-ud-test") not in files

    return sorted(path for key, path in files.items() if is_scored(*key))


def describe(file: str) -> tuple[str, str | None]:
    """A treebank's name and language: `fo_oft` and `fo` for fo_oft-ud-test.conllu."""
    stem = _stem(re.split(r"[/\\]", file)[-1])
    if ud := _UD_NAME.fullmatch(stem):
        return f"{ud['id']}-{ud['split']}".removesuffix("-test")[:100], ud["lang"]
    return printable(stem[:100]) or "input", None


def printable(name: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in name)


def _stem(name: str) -> str:
    return re.sub(r"(\.conllu)?(\.gz)?$", "", name, flags=re.IGNORECASE)


@dataclass(frozen=True)
class Gold:
    """The right trees, with one entry for each word. `relations` index `names`."""

    lengths: Ints
    tags: Ints
    heads: Ints
    relations: Ints
    names: Sequence[str]
    scored: NDArray[np.bool_]

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.lengths) - self.lengths

    def tag_counts(self, tags: Ints) -> tuple[int, int]:
        """How many scored words have a gold tag, and how many of them have it in `tags`."""
        known = self.scored & (self.tags != TAG_INDEX[BLANK])
        return int(known.sum()), int((known & (tags == self.tags)).sum())

    def by_sentence(self, right: NDArray[np.bool_]) -> Ints:
        """How many scored words of each sentence are `right`."""
        counts: Ints = np.add.reduceat(right & self.scored, self.starts, dtype=np.int64)
        return counts


@dataclass(frozen=True)
class GoldTreebank:
    """A treebank to score on. `sentences` hold only what the methods may see.

    `deps` and `lemmas` have a cell for each word, or none where no graph is scored or needs them.
    `cells` has the columns LEMMA and FEATS, unless they are blank.
    """

    name: str
    lang: str | None
    sentences: Sequence[Sentence]
    gold: Gold
    digest: str
    warnings: Warnings
    lines: Sequence[int | None]
    ids: Sequence[str | None]
    deps: Sequence[str]
    lemmas: Sequence[str]
    cells: Mapping[str, Sequence[str]]

    @cached_property
    def translations(self) -> str:
        """The comments that hold those which the methods may see."""
        return "".join(sentence.comments for sentence in self.sentences)

    @classmethod
    def of(
        cls,
        annotated: Iterable[Sentence],
        name: str,
        lang: str | None,
        options: EvaluationOptions,
        warnings: Warnings,
    ) -> Self:
        sentences, heads, relations = [], [], []
        tags: list[int] = []
        lines, ids, deps = [], [], list[str]()
        cells: dict[str, list[str]] = {"LEMMA": [], "FEATS": []}
        numbers, digest = dict(RELATION_INDEX), hashlib.sha256()
        for position, sentence in enumerate(annotated):
            heads += _checked_heads(sentence, position)
            relations += [numbers.setdefault(universal(d), len(numbers)) for d in sentence.deprels]
            if unlabelled := sentence.deprels.count(BLANK):
                what = "Counted words that have no DEPREL as wrong in LAS"
                warnings.count(what, "word", sentence.line, unlabelled)
            tags += map(TAG_INDEX.__getitem__, sentence.tags)
            sentences.append(_visible(sentence, options))
            lines.append(sentence.line)
            ids.append(sentence.sent_id)
            deps += sentence.column("DEPS") if options.enhanced is not False else ()
            for column, found in cells.items():
                found += sentence.column(column)
            digest.update("\n".join(map("\t".join, sentence.main_columns)).encode() + b"\n\n")
            if is_glossed(sentence):
                digest.update("\t".join(map(gloss_of, sentence.column("MISC"))).encode())

        scored = [options.punct or tag != TAG_INDEX["PUNCT"] for tag in tags]
        if not any(scored):
            raise InputError("there are no words to score.", "Give gold trees.", source=name)
        if foreign := [label for label in numbers if label not in (*RELATION_INDEX, BLANK)]:
            warnings.add(f"LAS suffers from labels that UD 2 lacks: {', '.join(foreign[:10])}.")
        lengths = np.array([len(sentence) for sentence in sentences])
        columns = np.array(tags), np.array(heads), np.array(relations)
        gold = Gold(lengths, *columns, list(numbers), np.array(scored))
        lemmas = cells["LEMMA"] if options.case_markers else []
        graphs = deps if deps.count(BLANK) < len(deps) else [], lemmas
        cells = {column: found for column, found in cells.items() if set(found) != {BLANK}}
        short = digest.hexdigest()[:12]
        return cls(name, lang, sentences, gold, short, warnings, lines, ids, *graphs, cells)


def _visible(sentence: Sentence, options: EvaluationOptions) -> Sentence:
    """What the methods may see of a sentence. Lemmas and XPOS are never part of it."""
    blank = [BLANK] * len(sentence)
    tags = sentence.tags if options.tags else blank
    feats = sentence.feats if options.tags and options.feats else blank
    misc = sentence.column("MISC")
    if options.glosses and (is_glossed(sentence) or any(misc_values(sentence, "MSeg"))):
        visible = build({"FORM": sentence.forms, "UPOS": tags, "FEATS": feats, "MISC": misc})
    else:
        visible = Sentence(sentence.forms, tags, feats, blank, blank)
    visible.comments = translation_comments(sentence.comments) if options.translations else ""
    return visible


def _checked_heads(sentence: Sentence, position: int) -> list[int]:
    try:
        return gold_heads(sentence)
    except InputError as error:
        if error.source or error.line:
            raise
        raise error.at(f"sentences[{position}]") from None
