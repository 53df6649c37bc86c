"""A recipe's treebanks: found in the official UD layout, and held as arrays."""

import hashlib
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ilps.bundle import ParserInfo
from ilps.corpus import Sentence, gold_heads
from ilps.corpus.inventory import RELATION_INDEX, universal
from ilps.errors import InputError
from ilps.features import Ints, Words
from ilps.features.glosses import misc_values
from ilps.features.words import concatenate
from ilps.reading import ReadOptions, read
from ilps.training.data.credits import contributors, licence
from ilps.training.data.gold_graphs import GoldGraphs
from ilps.training.data.translated import TranslatedText
from ilps.training.recipe import SPLITS, Source


@dataclass(frozen=True)
class Treebank:
    """Gold trees as arrays. A label of -1 is not one of UD's."""

    words: Words
    heads: Ints
    labels: Ints
    spelt: Ints  # see `spellings`

    @classmethod
    def encode(cls, sentences: Sequence[Sentence]) -> Self:
        deprels = [universal(deprel) for sentence in sentences for deprel in sentence.deprels]
        return cls(
            words := Words.encode(sentences),
            np.array([head for sentence in sentences for head in gold_heads(sentence)]),
            np.array([RELATION_INDEX.get(deprel, -1) for deprel in deprels]),
            words.spelt,
        )

    @classmethod
    def join(cls, parts: Iterable["Treebank"]) -> Self:
        parts = list(parts)
        return cls(
            concatenate(part.words for part in parts),
            np.concatenate([part.heads for part in parts]),
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.spelt for part in parts]),
        )

    def take(self, sentences: Ints) -> "Treebank":
        at = self.words.positions(sentences)
        return Treebank(self.words.take(sentences), self.heads[at], self.labels[at], self.spelt[at])

    def sample(self, size: int, random: np.random.Generator) -> "Treebank":
        return self.take(sample_sentences(self.words, size, random))


def sample_sentences(words: Words, size: int, random: np.random.Generator) -> Ints:
    """Random sentences with about `size` words, or all of them, without the very long ones."""
    order = random.permutation(np.flatnonzero(words.lengths <= max(70, words.lengths.min())))
    return order[: np.searchsorted(np.cumsum(words.lengths[order]), size) + 1]


@dataclass(frozen=True)
class TaggedText:
    """What taggers learn from. A word without a lemma or a gloss has `_` or "" for it."""

    language: str
    words: Words
    lemmas: Sequence[str]
    glosses: Sequence[str]

    def take(self, sentences: Ints) -> "TaggedText":
        at = self.words.positions(sentences).tolist()
        lemmas, glosses = ([column[word] for word in at] for column in (self.lemmas, self.glosses))
        return TaggedText(self.language, self.words.take(sentences), lemmas, glosses)

    def training_part(self) -> "TaggedText":
        return self.take(np.flatnonzero(~held_back(len(self.words.lengths))))


def held_back(sentences: int) -> NDArray[np.bool_]:
    """Every twentieth sentence, on which taggers are measured and never trained."""
    return np.isin(np.arange(sentences) % 20, [19])


@dataclass(frozen=True)
class LoadedSource:
    """A treebank with its credits. `digest` covers only what networks learn from."""

    info: ParserInfo
    contributors: str
    treebank: Treebank
    digest: str
    text: TaggedText
    graphs: GoldGraphs | None
    translated: Sequence[TranslatedText]


def load_source(folder: Path, name: str, source: Source, max_words: int) -> LoadedSource:
    sentences = read_source(folder, name, source, max_words)
    treebank = Treebank.encode(sentences)
    digest = hashlib.sha256()
    for sentence in sentences:
        digest.update("\n".join(map("\t".join, sentence.main_columns)).encode() + b"\n\n")
    info = ParserInfo(
        id=name,
        language=name.partition("_")[0],
        language_name=source.folder.removeprefix("UD_").partition("-")[0].replace("_", " "),
        treebank=source.folder,
        release=source.release,
        licence=licence(folder),
        sentences=len(sentences),
        words=len(treebank.heads),
    )
    lemmas = [sys.intern(lemma) for sentence in sentences for lemma in sentence.column("LEMMA")]
    glosses = [gloss for sentence in sentences for gloss in misc_values(sentence, "Gloss")]
    text = TaggedText(info.language, treebank.words, lemmas, glosses)
    graphs, translated = GoldGraphs.read(sentences), TranslatedText.read(info.language, sentences)
    authors = contributors(folder)
    return LoadedSource(info, authors, treebank, digest.hexdigest(), text, graphs, translated)


def translated_texts(
    sources: Sequence[LoadedSource], tagged: Sequence[LoadedSource]
) -> list[TranslatedText]:
    """Those whose translations are in a language that the tagger learns, and so can be parsed."""
    known = {source.info.language for source in tagged}
    texts = (text for source in sources for text in source.translated)
    return [text for text in texts if text.translation_lang in known - {text.language}]


def find_folders(root: Path, wanted: Mapping[str, Source]) -> dict[str, Path]:
    """Treebanks may lie in `root` or in its subfolders. An error names all that are missing."""
    found = {}
    for name, source in wanted.items():
        places = [root / source.folder, *sorted(root.glob(f"*/{source.folder}"))]
        if folder := next(filter(Path.is_dir, places), None):
            found[name] = folder
    if missing := [source.folder for name, source in wanted.items() if name not in found]:
        cause = f"{len(missing)} of the recipe's {len(wanted)} treebanks are missing: "
        remedy = "Get them with `ilps download`, or take them out of the recipe."
        raise InputError(f"{cause}{', '.join(missing)}.", remedy, source=str(root))
    return found


def read_source(folder: Path, name: str, source: Source, max_words: int) -> list[Sentence]:
    sentences: list[Sentence] = []
    for split in source.splits or SPLITS:
        # The largest treebanks come in parts, such as cs_pdt-ud-train-a.conllu.
        pattern = f"{name}-ud-{split}*.conllu"
        paths = sorted(folder.glob(pattern)) or sorted(folder.glob(f"{pattern}.gz"))
        if source.splits and not paths:
            raise _missing(folder, f"{name}-ud-{split}.conllu")
        for path in paths:
            sentences += read(path, ReadOptions(format="conllu", max_words=max_words))
    if not sentences:
        raise _missing(folder, f"{name}-ud-train.conllu, -dev or -test")
    return sentences


def _missing(folder: Path, file: str) -> InputError:
    remedy = "Get it with `ilps download`, or mend the treebank's id or splits in the recipe."
    return InputError(f"no file {file}, plain or gzipped. {remedy}", source=str(folder))
