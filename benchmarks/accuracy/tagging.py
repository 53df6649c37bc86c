"""UPOS, UAS and predicted UAS without gold tags: from words alone, and from words and glosses.

Only the split words and any glosses are given. The language is not named.
"""

from statistics import mean

import numpy as np

import ilps
from benchmarks.shared import treebanks
from ilps.corpus.build import build
from ilps.features.glosses import is_glossed
from ilps.reading.options import DEFAULTS
from ilps.training.data.treebank import find_folder, held_back, read_source
from ilps.training.recipe import read_recipe

FIGURES = ["UPOS", "UAS", "predicted UAS", "its error", "warned, %"]
SINGLE_SENTENCES = 25


def parse(pipeline, gold: list, *columns: str):
    shown = ("FORM", *columns)
    return pipeline.parse([build({name: each.column(name) for name in shown}) for each in gold])


def scores(results: list, gold: list) -> list[float]:
    """`FIGURES`, for results that hold the trees of `gold` between them."""
    trees = [tree for result in results for tree in result]
    upos = treebanks.agreement([tree.tags for tree in trees], [each.tags for each in gold])
    uas = treebanks.uas(trees, gold)
    predicted = 100 * mean(word for tree in trees for word in tree.confidences)
    warned = mean(any("to be wrong" in line for line in each.warnings) for each in results)
    return [upos, uas, predicted, abs(predicted - uas), 100.0 * warned]


def print_rows(header: list[str], rows: dict[str, list[float]]) -> None:
    macro = ["macro average", *np.mean(list(rows.values()), 0).tolist()]
    treebanks.print_table(header, [*([name, *row] for name, row in rows.items()), macro])


def from_words(pipeline, root, role: str) -> None:
    found = treebanks.load(root, role)
    rows = {name: scores([parse(pipeline, gold)], gold) for name, gold in found.items()}
    print_rows([f"{role}, from words", *FIGURES], rows)


def tune(pipeline, root) -> None:
    from_words(pipeline, root, "tune")


def test(pipeline, root) -> None:
    from_words(pipeline, root, "test")


def glosses(pipeline, root) -> None:
    rows = {}
    for name, gold in (treebanks.load(root, "tune") | treebanks.load(root, "glossed")).items():
        if mean(map(is_glossed, gold)) > 0.5:
            without = scores([parse(pipeline, gold)], gold)[:2]
            rows[name] = [*scores([parse(pipeline, gold, "MISC")], gold), *without]
    print_rows(["from words and glosses", *FIGURES, "UPOS without", "UAS without"], rows)


def held_back_sources(root) -> dict[str, list]:
    recipe, found = read_recipe("default"), {}
    for name, source in recipe.sources_of(recipe.tagger).items():
        sentences = read_source(find_folder(root, source), name, source, DEFAULTS.max_words)
        if held := [sentences[index] for index in np.flatnonzero(held_back(len(sentences)))]:
            found[name] = held
    return found


def sources(pipeline, root) -> None:
    """The parsers have learnt from these sentences, so their UAS says nothing."""
    found = {n: scores([parse(pipeline, g)], g) for n, g in held_back_sources(root).items()}
    rows = []
    for title, names in (("the pool's", pipeline.pool.ids), ("all", found)):
        upos = {name: found[name][0] for name in names if name in found}
        worst, warned = min(upos, key=upos.get), mean(found[name][-1] for name in upos)
        rows.append([title, len(upos), mean(upos.values()), f"{upos[worst]:.1f}, {worst}", warned])
    treebanks.print_table(["held-back sources", "treebanks", "UPOS", "worst", "warned, %"], rows)


def single_sentences(pipeline, root) -> None:
    pool = {n: g for n, g in held_back_sources(root).items() if n in pipeline.pool.ids}
    rows = []
    for title, found in (("tune", treebanks.load(root, "tune")), ("held-back pool", pool)):
        samples = [gold[:: 1 + len(gold) // SINGLE_SENTENCES] for gold in found.values()]
        figures = [scores([parse(pipeline, [each]) for each in gold], gold) for gold in samples]
        rows.append([title, *np.mean(figures, 0).tolist()])
    treebanks.print_table(["one sentence a request", *FIGURES], rows)


def main() -> None:
    parts = {part.__name__: part for part in (glosses, tune, sources, single_sentences, test)}
    parser = treebanks.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    pipeline = ilps.load()
    for part in options.parts:
        parts[part](pipeline, options.treebanks)


if __name__ == "__main__":
    main()
