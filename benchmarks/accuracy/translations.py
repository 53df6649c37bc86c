"""What free translations add, and what wrong ones cost, on the translated unseen languages.

Each treebank's first words are parsed as one input, and the language is not named.
"""

import random
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.shared import treebanks
from benchmarks.shared.scores import las, uas, upos
from benchmarks.shared.tables import print_table
from benchmarks.shared.trials import PIPELINE
from ilps import adapt
from ilps.corpus.translations import translations_in
from ilps.features.glosses import is_glossed
from ilps.models.languages import known_code

WORDS = 6_000
FIGURES = ["UPOS", "UAS", "LAS"]
OTHER_LANGUAGES = {"quc_iu": "es", "ckt_hse": "ru"}


def translation(sentence, lang: str) -> str:
    found = translations_in(sentence.comments)
    return next((each.text for each in found if known_code(each.lang) == known_code(lang)), "")


def translated(root, words: int = WORDS) -> dict[str, list]:
    """Those with an English translation for most sentences."""
    load = partial(treebanks.load, root, translations=True)
    return {
        name: treebanks.first_words(gold, words)
        for name, gold in (load("tune") | load("glossed")).items()
        if np.mean([bool(translation(sentence, "en")) for sentence in gold]) > 0.85
    }


def given(gold: list, *columns: str, lang: str = "en", change=lambda texts: texts) -> list:
    texts = change([translation(sentence, lang) for sentence in gold])
    pairs = zip(treebanks.only(gold, *columns), texts, strict=True)
    return [replace(s, comments=f"# text_{lang} = {text}\n" * bool(text)) for s, text in pairs]


def scores(sentences: list, gold: list, **options) -> list[float]:
    result = PIPELINE.parse(sentences, **options)
    attached = uas(result, gold)
    return [upos(result, gold), attached, las(result, gold), 100 * result.predicted_uas - attached]


def compare(title: str, golds: dict[str, list], *columns: str, langs=None, **options) -> None:
    rows = {}
    for name, gold in golds.items():
        sentences = given(gold, *columns, lang=(langs or {}).get(name, "en"))
        *figures, error = scores(sentences, gold, **options)
        rows[name] = [*scores(sentences, gold, translations=False, **options)[:3], *figures]
        rows[name].append(abs(error))
    rows["macro average"] = np.mean(list(rows.values()), 0).tolist()
    header = [title, *(f"{each} without" for each in FIGURES), *FIGURES, "error of predicted UAS"]
    print_table(header, [[name, *row] for name, row in rows.items()])


def words(root) -> None:
    compare("from words", translated(root))


def glosses(root, size: int = WORDS) -> None:
    found = translated(root, size)
    glossed = {n: gold for n, gold in found.items() if np.mean([*map(is_glossed, gold)]) > 0.5}
    compare("from words and glosses", glossed, "MISC")


def whole_files(root) -> None:
    compare("from words", translated(root, 10**9))
    glosses(root, 10**9)


def tags(root) -> None:
    compare("with gold tags and FEATS", translated(root), "UPOS", "FEATS")


def other_languages(root) -> None:
    found = treebanks.load(root, "tune", translations=True)
    golds = {name: treebanks.first_words(found[name], WORDS) for name in OTHER_LANGUAGES}
    compare("Spanish and Russian, from words", golds, langs=OTHER_LANGUAGES)


def faults(root) -> None:
    def first_half(text: str) -> str:
        return " ".join(text.split()[: (len(text.split()) + 1) // 2])

    changes = {
        "shuffled": lambda texts: random.Random(0).sample(texts, len(texts)),
        "all shifted by one": lambda texts: [*texts[1:], ""],
        "shifted from the middle": lambda texts: [*np.delete(texts, len(texts) // 2), ""],
        "every other one missing": lambda texts: [text * (n % 2) for n, text in enumerate(texts)],
        "each cut to its first half": lambda texts: list(map(first_half, texts)),
    }
    golds, rows = translated(root).values(), []
    without = np.array([scores(treebanks.only(gold), gold)[1] for gold in golds])
    for name, change in changes.items():
        found = np.array([scores(given(gold, change=change), gold) for gold in golds])
        gains = found[:, 1] - without
        rows.append([name, gains.mean(), gains.min(), np.abs(found[:, 3]).mean()])
    print_table(["translations", "gain in UAS", "least gain", "error of predicted UAS"], rows)


def single_sentences(root) -> None:
    """The profile has the text's words and translations, and a word list of one full stop."""
    rows = []
    for gold in translated(root).values():
        sentences, step = given(gold), 1 + len(gold) // 30
        adapt(sentences, name="text", word_list={".": ["PUNCT"]}, pipeline=PIPELINE)
        settings = {"translations": False}, {}, {"profile": "text"}
        trees = [[PIPELINE.parse(s, **each)[0] for s in sentences[::step]] for each in settings]
        rows.append([uas(each, gold[::step]) for each in trees])
    header = ["one sentence a request", "without", "with its translation", "and the text's profile"]
    print_table(header, [["UAS", *np.mean(rows, 0).tolist()]])


def lexical(root) -> None:
    compare("lexical, from words", translated(root), method="lexical")


_PARTS = words, glosses, tags, other_languages, faults, single_sentences, whole_files, lexical
PARTS = {part.__name__: part for part in _PARTS}
