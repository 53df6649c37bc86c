"""Enhanced graphs. Each language is scored with a model that was trained on the others."""

import os
import sys
from collections import Counter
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.shared import timing, treebanks
from benchmarks.shared.scores import violations
from benchmarks.shared.tables import print_table
from benchmarks.shared.trials import PIPELINE, RECIPE, read_sources, spread, step_runner
from ilps.corpus import Warnings
from ilps.corpus.annotation import with_graph
from ilps.corpus.graphs import arcs_of
from ilps.corpus.inventory import TAG_INDEX, universal
from ilps.corpus.window import Window
from ilps.decoding.enhanced.model import GraphModel
from ilps.decoding.trees import UD_LABELS, Annotation, Labels
from ilps.features import Words
from ilps.pipeline.graphs import WindowGraphs, graph_model
from ilps.training.data.gold_graphs import GoldGraphs
from ilps.training.data.treebank import Treebank
from ilps.training.parsers.enhanced import train_enhanced

HIDDEN = {"": None, ", less tags": "tags", ", less features": "feats", ", less labels": "deprels"}


@cache
def sources(root) -> dict[str, list]:
    """The default sources that have graphs."""
    read = read_sources(root, RECIPE.sources_of(RECIPE.enhanced))
    return {id: sentences for id, sentences in read if GoldGraphs.read(sentences)}


def hidden(words: Words, column: str | None) -> Words:
    if column == "tags":
        return replace(words, tags=np.full(len(words), TAG_INDEX["_"]))
    return replace(words, feat_table=words.feat_table * (column != "feats"))


def models(root, column: str | None = None, folds: int = sys.maxsize) -> dict[str, GraphModel]:
    """For each language, one that is trained on the other folds, without that column."""
    data, settings = {}, RECIPE.enhanced
    for id, sentences in sources(root).items():
        treebank = Treebank.encode(sentences)
        labels = np.where(column == "deprels", -1, treebank.labels)
        treebank = replace(treebank, words=hidden(treebank.words, column), labels=labels)
        data[id] = treebank, GoldGraphs.read(sentences)
    steps, fold_of = {}, {name: at % folds for at, name in enumerate(languages(root))}
    with step_runner(os.cpu_count()) as runner:
        for fold in set(fold_of.values()):
            others = [id for id in data if fold_of[id.partition("_")[0]] != fold]
            inputs = [others, column, settings.model_dump()]
            arguments = zip(*map(data.get, others), strict=True)
            steps[fold] = runner.start("enhanced", inputs, train_enhanced, *arguments, settings)
        runner.finish(list(steps.values()))
    calibration = graph_model(PIPELINE.bundle).calibration
    loaded = {name: GraphModel.load(steps[fold].content()) for name, fold in fold_of.items()}
    return {name: replace(model, calibration=calibration) for name, model in loaded.items()}


def languages(root) -> dict[str, list]:
    joined: dict[str, list] = {}
    for id, sentences in sources(root).items():
        joined.setdefault(id.partition("_")[0], []).extend(sentences)
    return joined


def graphs(model, trees: list, column: str | None = None, markers: bool = False) -> WindowGraphs:
    """Of the sentences' own trees. Where labels are hidden, the tree's arcs still keep theirs."""
    given = Annotation.read(trees, UD_LABELS)
    names = Labels(given.names.names)
    if column == "deprels":
        names.relations = Labels(["dep"] * len(names.names)).relations
    words, lemmas = hidden(Words.encode(trees), column), Window(trees).column("LEMMA")
    arcs = given.heads, given.labels, names
    return WindowGraphs(model, words, *arcs, Warnings(), lemmas=lemmas if markers else None)


def edges(cells, label=universal) -> Counter:
    """As the official scorer reads them: without those from empty nodes."""
    arcs = ((word, *arc) for word, cell in enumerate(cells) for arc in arcs_of(cell))
    return Counter((word, head, label(name)) for word, head, name in arcs if "." not in head)


def basic(trees: list) -> list[str]:
    return [f"{h}:{d}" for tree in trees for h, d in zip(tree.heads, tree.deprels, strict=True)]


def scores(found: Counter, wanted: Counter) -> list[float]:
    """Precision, recall and F1."""
    right = 100 * sum(count * wanted[edge] for edge, count in found.items())
    total = found.total(), wanted.total()
    return [right / max(1, total[0]), right / total[1], 2 * right / sum(total)]


def figures(cells: list[str], trees: list, gold: list) -> list[float]:
    """The added edges' three scores, and EULAS of the graph and of a copy of the tree."""
    found, wanted = edges(cells), edges(Window(gold).column("DEPS"))
    added = scores(found - edges(basic(trees)), wanted - edges(basic(gold)))
    return [*added, scores(found, wanted)[2], scores(edges(basic(trees)), wanted)[2]]


HEADER = ["precision", "recall", "F1", "EULAS", "EULAS of a copy"]


def by_language(root) -> None:
    trained, rows = models(root), []
    golds = [(name, trained[name], gold) for name, gold in languages(root).items()]
    # The shipped model has seen none of these.
    sets = (treebanks.load(root, role) for role in ("tune", "glossed", "test"))
    unseen = {id: gold for own in sets for id, gold in own.items() if GoldGraphs.read(gold)}
    shipped = [(id, graph_model(PIPELINE.bundle), gold) for id, gold in unseen.items()]
    for name, model, gold in golds + shipped:
        wanted = edges(Window(gold).column("DEPS"), str)
        plain, marked = (graphs(model, gold, markers=markers).deps for markers in (False, True))
        elas = [scores(edges(cells, str), wanted)[2] for cells in (plain, marked)]
        rows.append([name, *figures(plain, gold, gold), *elas])
    rows.insert(len(golds), ["mean", *np.mean([row[1:] for row in rows[: len(golds)]], 0)])
    print_table(["left out", *HEADER, "ELAS", "with case markers"], rows)


def parsed(gold: list, **options) -> tuple[list, np.ndarray]:
    """Our trees, and their confidences."""
    result = PIPELINE.parse(treebanks.without(gold, "heads", "deprels"), **options)
    trees = [replace(t.sentence, heads=list(map(str, t.heads)), deprels=t.deprels) for t in result]
    return trees, np.concatenate([tree.confidences for tree in result])


def inputs(root) -> None:
    golds, full, rows = languages(root), models(root), []

    def row(label: str, trained: dict, trees: dict, column: str | None = None) -> None:
        cells = {name: graphs(trained[name], trees[name], column).deps for name in golds}
        rows.append([label, *np.mean([figures(cells[n], trees[n], golds[n]) for n in golds], 0)])

    for name, column in HIDDEN.items():
        row(f"gold trees{name}", models(root, column), golds, column)
    row("`auto`'s trees", full, {name: parsed(gold)[0] for name, gold in golds.items()})
    unseen = {"method": "ens-kl", "exclude": "same-language"}
    trees = {name: parsed(gold, lang=name, **unseen)[0] for name, gold in golds.items()}
    row("`ens-kl`'s trees, without the language's parsers", full, trees)
    print_table(["input", *HEADER], rows)


def confidence(root) -> None:
    """Over all languages' added edges together, in 10,000 words of each and in three folds."""
    trained, bounds, rows = models(root, folds=3), (0, 0.5, 0.7, 1.01), []
    for label in ("gold trees", "`auto`'s trees"):
        found = []
        for name, whole in languages(root).items():
            gold = spread(whole, 10_000)
            trees, own = (gold, None) if label == "gold trees" else parsed(gold)
            given, words = Annotation.read(trees, UD_LABELS), Words.encode(trees)
            arcs = given.heads, given.labels, given.names
            result = WindowGraphs(trained[name], words, *arcs, Warnings(), confidences=own)
            wanted = edges(Window(gold).column("DEPS"))
            found += [
                (
                    e.confidence,
                    (start + e.dependent - 1, str(e.head), universal(e.deprel)) in wanted,
                )
                for start, length in zip(words.starts.tolist(), words.lengths.tolist(), strict=True)
                for e in result.edges(slice(start, start + length))
            ]
        stated, right = np.transpose(found)
        bands = np.digitize(stated, bounds)
        for name, values in (("confidence", stated), ("right", right)):
            means = [100 * values[bands == band].mean() for band in (1, 2, 3)]
            rows.append([label, name, *means, 100 * values.mean()])
    print_table(["edges of", "mean", "under 50%", "50 to 69%", "70% or more", "all"], rows)


def errors(text: str) -> Counter:
    return Counter((error.sentid, error.testid) for error in violations(text, level=2))


def validity(root) -> None:
    """Errors at the validator's level 2 that the same trees lack without our graphs."""
    found, rows = sources(root) | treebanks.load(root, "tune"), []
    for label, keep in (("gold trees", True), ("`auto`'s trees", False)):
        new = words = 0
        for gold in found.values():
            blank = treebanks.as_conllu([with_graph(own, ["_"] * len(own)) for own in gold])
            text = PIPELINE.parse(blank, keep=keep, case_markers=True).to_conllu()
            if flaws := errors(text):
                new += (flaws - errors(PIPELINE.parse(blank, keep=keep).to_conllu())).total()
            words += sum(map(len, gold))
        rows.append([label, f"{words:,}", new])
    print_table(["graphs of", "words", "new errors"], rows)


def speeds(root) -> None:
    """Whole processes on one core, in turn."""
    folder, rows = treebanks.scratch(), []
    graphed = [sentence for own in sources(root).values() for sentence in own]
    texts = {
        "the `tune` treebanks": treebanks.joined(root, "tune"),
        "the ten sources, with their DEPS": treebanks.as_conllu(graphed).encode(),
        "one sentence": timing.SENTENCE.encode(),
    }
    for name, text in texts.items():
        (path := folder / "enhanced.in").write_bytes(text)
        plain = [*timing.ILPS, path, "-o", folder / "enhanced.out"]
        timing.seconds(plain)  # the first run compiles the kernels
        flags = {"plain": [], "graphs": ["--enhanced"], "markers": ["--case-markers"]}
        times = timing.medians({key: ([*plain, *own],) for key, own in flags.items()}, 5)
        rows.append([name, *(f"{times[key] / times['plain']:.2f}" for key in list(flags)[1:])])
        print(name, times, file=sys.stderr)
    print_table(["× `auto`'s time", "`--enhanced`", "`--case-markers`"], rows)


PARTS = {
    "languages": by_language,
    "inputs": inputs,
    "confidence": confidence,
    "validity": validity,
    "speed": speeds,
}
