"""UPOS, UAS and predicted UAS without gold tags: from words alone, and from words and glosses.

Only the split words and any glosses are given. The language is not named.
"""

from statistics import mean

import numpy as np

from benchmarks.shared import treebanks
from benchmarks.shared.scores import uas, upos
from benchmarks.shared.tables import print_table
from benchmarks.shared.trials import PIPELINE, RECIPE, read_sources
from ilps.corpus.cells import items_of
from ilps.training.data.treebank import held_back

FIGURES = ["UPOS", "UAS", "predicted UAS", "its error", "warned, %"]
SINGLE_SENTENCES = 25
FEWEST_FEATURES = 40  # below this, a treebank has no FEATS, or its glosses are bare translations


def parse(gold: list, *columns: str):
    return PIPELINE.parse(treebanks.only(gold, *columns))


def scores(results: list, gold: list) -> list[float]:
    """`FIGURES`, for results that hold the trees of `gold` between them."""
    trees = [tree for result in results for tree in result]
    attached = uas(trees, gold)
    predicted = 100 * mean(word for tree in trees for word in tree.confidences)
    warned = mean(any("to be wrong" in line for line in each.warnings) for each in results)
    return [upos(trees, gold), attached, predicted, abs(predicted - attached), 100.0 * warned]


def print_rows(header: list[str], rows: dict[str, list[float]]) -> None:
    macro = ["macro average", *np.mean(list(rows.values()), 0).tolist()]
    print_table(header, [*([name, *row] for name, row in rows.items()), macro])


def tune(root, role: str = "tune") -> None:
    found = treebanks.load(root, role)
    rows = {name: scores([parse(gold)], gold) for name, gold in found.items()}
    print_rows([f"{role}, from words", *FIGURES], rows)


def test(root) -> None:
    tune(root, "test")


def glosses(root) -> None:
    rows = {}
    for name, gold in treebanks.glossed(root).items():
        without = scores([parse(gold)], gold)[:2]
        rows[name] = [*scores([parse(gold, "MISC")], gold), *without]
    print_rows(["from words and glosses", *FIGURES, "UPOS without", "UAS without"], rows)


def features(root) -> None:
    """The FEATS that `gloss_feats` writes. A pair is right only as the treebank spells it."""
    for title, columns in (("tags guessed", ["MISC"]), ("tags given", ["MISC", "UPOS"])):
        rows = {}
        for name, gold in treebanks.glossed(root).items():
            trees = PIPELINE.parse(treebanks.only(gold, *columns), gloss_feats=True).sentences
            stated, true = pairs([tree.sentence for tree in trees]), pairs(gold)
            if min(len(stated), len(true)) >= FEWEST_FEATURES:
                right = 100 * len(stated & true)
                rows[name] = [right / len(stated), right / len(true), uas(trees, gold)]
        print_rows([f"features from glosses, {title}", "precision", "recall", "UAS"], rows)


def pairs(sentences: list) -> set:
    cells = enumerate(cell for sentence in sentences for cell in sentence.feats)
    return {(word, pair) for word, cell in cells for pair in items_of(cell)}


def held_back_sources(root) -> dict[str, list]:
    found = {}
    for name, sentences in read_sources(root, RECIPE.sources_of(RECIPE.tagger)):
        if held := [sentences[index] for index in np.flatnonzero(held_back(len(sentences)))]:
            found[name] = held
    return found


def sources(root) -> None:
    """The parsers have learnt from these sentences, so their UAS says nothing."""
    found = {n: scores([parse(g)], g) for n, g in held_back_sources(root).items()}
    rows = []
    for title, names in (("the pool's", PIPELINE.pool.ids), ("all", found)):
        tags = {name: found[name][0] for name in names if name in found}
        worst, warned = min(tags, key=tags.get), mean(found[name][-1] for name in tags)
        rows.append([title, len(tags), mean(tags.values()), f"{tags[worst]:.1f}, {worst}", warned])
    print_table(["held-back sources", "treebanks", "UPOS", "worst", "warned, %"], rows)


def single_sentences(root) -> None:
    pool = {n: g for n, g in held_back_sources(root).items() if n in PIPELINE.pool.ids}
    rows = []
    for title, found in (("tune", treebanks.load(root, "tune")), ("held-back pool", pool)):
        samples = [gold[:: 1 + len(gold) // SINGLE_SENTENCES] for gold in found.values()]
        figures = [scores([parse([each]) for each in gold], gold) for gold in samples]
        rows.append([title, *np.mean(figures, 0).tolist()])
    print_table(["one sentence a request", *FIGURES], rows)


PARTS = {part.__name__: part for part in (glosses, features, tune, sources, single_sentences, test)}
