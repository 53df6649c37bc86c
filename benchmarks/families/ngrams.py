"""The n-gram models of tags: the ranker `lm`, and `reorder`."""

import time
from copy import copy
from dataclasses import replace

import numpy as np

import ilps
from benchmarks.shared import treebanks
from benchmarks.shared.tables import gain, print_table
from benchmarks.shared.trials import PIPELINE, RECIPE, pool_source, spread, trained, tune
from ilps.features import Words
from ilps.models.kl import trigram_counts
from ilps.models.kneser_ney import KneserNey, log_probabilities
from ilps.reordering.chart import DEFAULT_SEARCH, Search, best_order
from ilps.reordering.phrases import phrases
from ilps.reordering.states import StateModel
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
    """Each parser is trained twice from one seed. `reorder` sees the target's tags alone."""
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


def states(root) -> None:
    """CPU time of the search alone, on 1,000 English words for each target."""
    sentences, rows = source(root, "en_ewt", 1_000), []
    text = Words.encode(sentences)
    trees = list(zip(np.split(text.tags, text.starts[1:]), map(phrases, sentences), strict=True))
    for label, search in (("200 and 20", DEFAULT_SEARCH), ("2,000 and 200", Search(2_000, 200))):
        seconds, scores = np.zeros((2, 2))
        for gold in tune(root).values():
            minimal = KneserNey(trigram_counts(Words.encode(gold)))
            # If every bigram counts as seen, no state drops a tag.
            (full := copy(minimal)).seen = np.ones_like(minimal.seen)
            for at, model in enumerate(map(StateModel, (full, minimal))):
                start = time.process_time()
                orders = [best_order(model, tags, own, search) for tags, own in trees]
                seconds[at] += time.process_time() - start
                moved = [tags[np.array(o) - 1] for (tags, _), o in zip(trees, orders, strict=True)]
                ordered = replace(text, tags=np.concatenate(moved))
                scores[at] += log_probabilities(minimal.trigrams, ordered).sum()
        words = len(text) * len(tune(root))
        speeds = (f"{round(words / each, -2):,.0f}" for each in seconds)
        saved = f"{100 * (1 - seconds[1] / seconds[0]):.0f}%"
        rows.append([label, *speeds, saved, f"{(scores[1] - scores[0]) / words:+.4f}"])
    header = ["hypotheses kept", "words a second, full states", "minimal", "time saved"]
    print_table([*header, "log probability gained, a word"], rows)


PARTS = {"lm": ranker, "reordering": reordering, "states": states}
