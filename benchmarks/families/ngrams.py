"""The n-gram models of tags: the ranker `lm`, and `reorder`."""

import time
from copy import copy
from dataclasses import replace
from functools import cache

import numpy as np

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.tables import gain, print_table
from benchmarks.shared.trials import PIPELINE, RECIPE, pool_source, spread, trained, tune
from ilps.corpus import Warnings, gold_heads
from ilps.corpus.inventory import universal
from ilps.features import Words
from ilps.models.kneser_ney import log_probabilities
from ilps.pipeline.options import InputOptions
from ilps.reordering.chart import DEFAULT_SEARCH, Search, best_order
from ilps.reordering.directions import direction_counts
from ilps.reordering.phrases import phrases
from ilps.reordering.states import StateModel
from ilps.reordering.target import target_model
from ilps.reordering.treebank import reordered
from ilps.training.data.treebank import Treebank
from ilps.training.parsers.regressor import probe

SOURCE_WORDS = 20_000


def ranker(root) -> None:
    pipeline, rows = ilps.load(threads=1), []
    methods = pipeline.methods
    for name in ("lm", "ens-lm"):
        methods[f"{name}-each"] = replace(methods[name], name=f"{name}-each", by_sentence=True)
    labels = {"kl": "`kl`", "lm": "`lm`", "lm-each": "`lm`, for each sentence"}
    names = [prefix + name for name in labels for prefix in ("", "ens-")]
    found = [
        ilps.evaluate(gold, pipeline=pipeline, methods=names)["results"]
        for gold in tune(root).values()
    ]
    uas = {name: [] for name in names}
    for result in (result for results in found for result in results):
        uas[result["method"]].append(result["macro"]["uas"])
    for name, label in labels.items():
        rows.append([label])
        for prefix in ("", "ens-"):
            own = uas[prefix + name]
            rows[-1] += np.mean(own), "" if name == "kl" else gain(own, uas[f"{prefix}kl"])
    print_table(["UAS", "the best parser", "against `kl`", "merged", "against `ens-kl`"], rows)


def source(root, id: str, words: int = SOURCE_WORDS) -> list:
    return spread(pool_source(root, id), words)


def reordering(root) -> None:
    """Each parser is trained twice from one seed. `reorder` never sees the target's trees."""
    golds, rows = list(tune(root).values()), []
    choices = {
        "English": ["en_ewt"] * len(golds),
        "Turkish": ["tr_boun"] * len(golds),
        "the best by `lm`": [PIPELINE.rank(gold, ranker="lm").ranking[0].parser for gold in golds],
    }
    for label, ids in choices.items():
        found = []
        for id, gold in zip(ids, golds, strict=True):
            before, target = source(root, id), treebanks.without(gold, "heads", "deprels")
            after = ilps.reorder(before, like=target, pipeline=PIPELINE).sentences
            versions = (before, after, before + after)
            wanted = [(f"parsers/{id}", [Treebank.encode(each)]) for each in versions]
            parsers = trained("biaffine", wanted, RECIPE.parsers)
            found.append([100 * probe(each, Treebank.encode(gold)).mean() for each in parsers])
        old, new, both = np.transpose(found)
        rows.append([label, old.mean(), gain(new, old), (new > old).sum(), gain(both, old)])
        print(label, dict(zip(tune(root), (new - old).round(1).tolist(), strict=True)), flush=True)
    header = ["source", "UAS before", "reordered", "languages that gain", "both orders together"]
    print_table(header, rows)


@cache
def targets(root) -> list:
    """The model of each `tune` language, which is parsed without its gold trees."""
    bare = (treebanks.without(gold, "heads", "deprels") for gold in tune(root).values())
    return [target_model(PIPELINE, each, InputOptions(), Warnings()) for each in bare]


def sides(sentences: list) -> np.ndarray:
    return sum(direction_counts(gold_heads(each), each.deprels) for each in sentences)


def agreement(found: np.ndarray, gold: np.ndarray) -> float:
    """100 less the gap between two shares of a relation's side, averaged over the gold arcs."""
    in_both = found.any(1) & gold.any(1)
    ours, theirs = (counts[in_both, 1] / counts[in_both].sum(1) for counts in (found, gold))
    return 100 - 100 * np.average(abs(ours - theirs), weights=gold[in_both].sum(1))


def postpositions(sentences: list) -> float:
    """The percentage of the adpositions with the label `case` that follow their heads."""
    return 100 * np.mean(
        [
            word > int(head)
            for each in sentences
            for word, (tag, head, deprel) in enumerate(
                zip(each.tags, each.heads, each.deprels, strict=True), 1
            )
            if (tag, universal(deprel)) == ("ADP", "case")
        ]
    )


def directions(root) -> None:
    """2,000 words of two sources in each target's order, against the target's gold trees."""
    english, turkish = (source(root, id, 2_000) for id in ("en_ewt", "tr_boun"))
    golds = list(tune(root).values())
    gold_sides, gold_shares = list(map(sides, golds)), np.array([*map(postpositions, golds)])
    settings = {
        "trigrams alone": {"weight": 0},
        "with directions, the default": {},
        "half the weight": {"weight": 0.5},
        "twice the weight": {"weight": 2},
    }
    rows = []
    for label, setting in settings.items():
        found = []
        for target, gold in zip(targets(root), gold_sides, strict=True):
            model = target._replace(directions=replace(target.directions, **setting))
            moved = [list(reordered(each, model, Warnings())) for each in (english, turkish)]
            found.append([*(agreement(sides(e), gold) for e in moved), *map(postpositions, moved)])
        *agreements, of_english, of_turkish = np.transpose(found)
        shares = of_english[gold_shares > 90].mean(), 100 - of_turkish[gold_shares < 10].mean()
        rows.append([label, *map(np.mean, agreements), *shares])
    print(f"{sum(gold_shares > 90)} have postpositions, and {sum(gold_shares < 10)} prepositions.")
    header = ["score", "agreement, English", "agreement, Turkish", "English with postpositions"]
    print_table([*header, "Turkish with prepositions"], rows)


def cost_of_sides(sentence, side_costs: np.ndarray, order: list[int]) -> float:
    places, heads = np.argsort([0, *order]), np.array(gold_heads(sentence))
    return side_costs[np.arange(len(heads)), (places[1:] > places[heads]).astype(int)].sum()


def states(root) -> None:
    """CPU time of the search alone, on 1,000 English words for each target."""
    sentences, rows = source(root, "en_ewt", 1_000), []
    text = Words.encode(sentences)
    tags, trees = np.split(text.tags, text.starts[1:]), list(map(phrases, sentences))
    for label, search in (("200 and 20", DEFAULT_SEARCH), ("2,000 and 200", Search(2_000, 200))):
        seconds, scores = np.zeros((2, 2))
        for minimal, by_side in targets(root):
            costs = [by_side.side_costs(sentence.deprels) for sentence in sentences]
            # If every bigram counts as seen, no state drops a tag.
            (full := copy(minimal)).seen = np.ones_like(minimal.seen)
            for at, model in enumerate(map(StateModel, (full, minimal))):
                start = time.process_time()
                inputs = zip(tags, costs, trees, strict=True)
                orders = [best_order(model, *each, search) for each in inputs]
                seconds[at] += time.process_time() - start
                moved = [own[np.array(order) - 1] for own, order in zip(tags, orders, strict=True)]
                ordered = replace(text, tags=np.concatenate(moved))
                scores[at] += log_probabilities(minimal.trigrams, ordered).sum()
                scores[at] -= sum(map(cost_of_sides, sentences, costs, orders))
        words = len(text) * len(tune(root))
        speeds = (f"{round(words / each, -2):,.0f}" for each in seconds)
        saved = f"{100 * (1 - seconds[1] / seconds[0]):.0f}%"
        rows.append([label, *speeds, saved, f"{(scores[1] - scores[0]) / words:+.4f}"])
    header = ["hypotheses kept", "words a second, full states", "minimal", "time saved"]
    print_table([*header, "score gained, a word"], rows)


PARTS = {"lm": ranker, "directions": directions, "reordering": reordering, "states": states}
