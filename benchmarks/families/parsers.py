"""The parsers `transition` and `rnng`: accuracy, speed, search, and merging with others."""

import os
import resource
from collections import Counter
from dataclasses import replace

import numpy as np

import ilps
from benchmarks.shared import timing, treebanks
from benchmarks.shared.scores import auroc
from benchmarks.shared.tables import gain, print_table
from benchmarks.shared.trials import PIPELINE, RECIPE, pool_source, trained, tune
from ilps.corpus import Warnings
from ilps.decoding.merging import Mixture, ParserOutput, Votes, own_trees
from ilps.decoding.trees import UD_LABELS, decode
from ilps.features import Words
from ilps.models import RankerInput
from ilps.parsers.beam import Search
from ilps.parsers.pool import Pool, ScoreCache
from ilps.parsers.rnng.strategies import STRATEGIES
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.plan import Plan
from ilps.profiles.odd_tags import oddness
from ilps.training.data.treebank import Treebank
from ilps.training.parsers.regressor import probe

# Of each language, where a grammar runs several times.
SAMPLE_WORDS = 2_000
# The sources of the small pools, from many families.
POOL = [
    "ar_pud", "cs_cac", "de_gsd", "es_gsd", "fa_seraji", "fi_tdt", "gd_arcosg", "hi_pud", "id_gsd",
    "ha_southernautogramm", "ja_gsd", "ka_gnc", "ko_kaist", "nhi_itml", "tr_boun", "zh_gsd",
]  # fmt: skip


def scores(golds: dict[str, list], **options) -> np.ndarray:
    """UAS and LAS, `[language, 2]`."""
    found = (ilps.evaluate(gold, pipeline=PIPELINE, **options) for gold in golds.values())
    macros = [each["results"][0]["macro"] for each in found]
    return np.array([[macro["uas"], macro["las"]] for macro in macros])


def sources(root, ids: list[str]) -> list[Treebank]:
    return [Treebank.encode(pool_source(root, id)) for id in ids]


def accuracy(root) -> None:
    found = {m: scores(tune(root), methods=m) for m in ("msp", "transition", "rnng")}
    base = found.pop("msp")
    print_table(
        ["method", "UAS", "LAS", "UAS against `msp`"],
        [["`msp`", *base.mean(0), ""]]
        + [[f"`{m}`", *own.mean(0), gain(own[:, 0], base[:, 0])] for m, own in found.items()],
    )


def beam(root) -> None:
    settings = RECIPE.transition.model_copy(update={"error_states": 0.0})
    wanted = [("transition", sources(root, RECIPE.pool))]
    (plain,) = trained("transition", wanted, settings)
    golds, widths = list(map(Treebank.encode, tune(root).values())), (1, 2, 5, 16, 64)
    samples = list(map(Treebank.encode, tune(root, SAMPLE_WORDS // 2).values()))

    def row(parser, golds) -> list[float]:
        widened = [parser.prepare(Search(width, "left-corner")) for width in widths]
        return [100 * np.mean([probe(own, gold).mean() for gold in golds]) for own in widened]

    rows = [
        ["`transition`", *row(PIPELINE.pool["transition"], golds)],
        ["the same, trained without error states", *row(plain, golds)],
        [f"`rnng`, left-corner, {SAMPLE_WORDS // 2:,} words", *row(PIPELINE.pool["rnng"], samples)],
    ]
    print_table(["UAS at a beam of", *widths], rows)


def strategies(root) -> None:
    golds, grammar = tune(root, SAMPLE_WORDS), PIPELINE.pool["rnng"]
    uas = np.stack([scores(golds, methods="rnng", strategy=s)[:, 0] for s in STRATEGIES], 1)
    picks = [grammar.prepare(Search(words=Words.encode(gold))).strategy for gold in golds.values()]
    picked = uas[np.arange(len(uas)), list(map(STRATEGIES.index, picks))]
    rows = [
        [name, *own, STRATEGIES[own.argmax()], pick]
        for name, own, pick in zip(golds, uas, picks, strict=True)
    ]
    rows.append(["mean", *uas.mean(0), uas.max(1).mean(), picked.mean()])
    print_table(["UAS", *STRATEGIES, "the best", "by perplexity"], rows)
    print(f"Perplexity finds the best in {(picked == uas.max(1)).sum()} of {len(uas)} languages.")
    print(f"Against the best fixed strategy: {gain(picked, uas[:, uas.mean(0).argmax()])}.\n")


def trigram_frequencies(trees) -> np.ndarray:
    padded = [("", *tree.tags, "") for tree in trees]
    trigrams = [tags[at : at + 3] for tags in padded for at in range(len(tags) - 2)]
    return np.array(list(map(Counter(trigrams).get, trigrams)))


def surprisal(root) -> None:
    """One tag in 50 gives way to that of a random word of the text that has another."""
    random, found = np.random.default_rng(0), {}
    for gold in tune(root, SAMPLE_WORDS).values():
        words = Words.encode(gold)
        changed, tags = np.zeros(len(words), bool), words.tags.copy()
        changed[random.choice(len(words), len(words) // 50, replace=False)] = True
        tags[changed] = [random.choice(words.tags[words.tags != old]) for old in tags[changed]]
        text = treebanks.without(replace(words, tags=tags).sentences(range(len(gold))), "feats")
        trees = PIPELINE.parse(text, method="rnng").sentences
        orders = {
            "how rare the tag's trigram is in the input": -trigram_frequencies(trees),
            "`auto`'s doubt of the head": [-p for t in PIPELINE.parse(text) for p in t.confidences],
            "surprisal": [bits for tree in trees for bits in tree.surprisals],
            "the order of `review --surprisal`": np.concatenate(oddness(trees)),
        }
        for name, values in zip(orders, map(np.array, orders.values()), strict=True):
            first = np.lexsort((random.random(len(values)), -values))[: changed.sum()]
            found.setdefault(name, []).append([auroc(values, changed), changed[first].mean()])
    print_table(
        ["words in the order of", "area under the ROC curve", "changed, of the first 2%"],
        [[name, *100 * np.mean(own, 0)] for name, own in found.items()],
    )


def reparsed(outputs: list, weights) -> np.ndarray:
    rows = np.tile(np.float32(weights), (len(outputs[0].heads), 1))
    return own_trees(Votes.of(outputs, rows))


def print_mergers(title: str, golds: dict[str, list], mergers) -> None:
    """`mergers(input)(cache)` gives a batch's heads under several names. The first is the base."""
    found: dict[str, np.ndarray] = {}
    for language, gold in enumerate(map(Treebank.encode, golds.values())):
        given = RankerInput(gold.words, PIPELINE.bundle)
        merge = mergers(given)
        for batch in gold.words.batches():
            for name, heads in merge(ScoreCache(batch, given.statistics, shared=True)).items():
                right = (heads == gold.heads[batch.positions]).sum() / len(gold.heads)
                found.setdefault(name, np.zeros(len(golds)))[language] += 100 * right
    base = next(iter(found.values()))
    rows = [
        [name, own.mean(), "" if own is base else gain(own, base)] for name, own in found.items()
    ]
    print_table([title, "UAS", "gain"], rows)


def pools(root) -> None:
    """Every parser votes as in `ens-kl`."""
    wanted = [(f"parsers/{id}", sources(root, [id])) for id in POOL]
    theirs = trained("transition", wanted, RECIPE.transition_parsers)
    parsers, size = [*map(PIPELINE.pool.__getitem__, POOL), *theirs], len(POOL)
    method, odd = PIPELINE.methods["ens-kl"], np.arange(size) % 2
    members = {
        "biaffine": [1] * size + [0] * size,
        "transition": [0] * size + [1] * size,
        "every other source in each family": [*odd, *1 - odd],
        "the same, the other way round": [*1 - odd, *odd],
        "every source in both": [1] * 2 * size,
    }

    def mergers(given):
        merits = method.ranker.to_weight(method.ranker.score(given, None, Warnings()))
        weights = np.tile(merits[list(map(PIPELINE.pool.ids.index, POOL))], 2)
        weights **= method.selection.power
        return lambda cache: {
            name: reparsed(list(map(cache.ask, parsers)), weights * own)
            for name, own in members.items()
        }

    print_mergers(f"a pool of {size} sources", tune(root, SAMPLE_WORDS), mergers)


def mixing(root) -> None:
    """With `auto`, probabilities are mixed and decoded under UD's rules, as it would do."""

    def mergers(given):
        pool = Pool(given.bundle, Search(words=given.words))
        plan = Plan(PIPELINE.run(ParseOptions(), Warnings()), given)
        own = plan.weights(given.words)

        def merge(cache):
            batch = cache.batch
            found = [ParserOutput(plan.merge(cache, own.repeat(len(batch), 0))[0], slice(None))]
            found += [cache.ask(pool[name]) for name in ("msp", "transition", "rnng")]

            def mixed(*weights):
                mixture = Mixture(found, np.tile(np.float32(weights), (len(batch), 1)))
                return decode(mixture, batch, UD_LABELS, rules=True)[0]

            return {
                "`auto`": mixed(1, 0, 0, 0),
                "`auto` 0.8, `msp` 0.2": mixed(0.8, 0.2, 0, 0),
                "`auto` 0.8, `transition` 0.2": mixed(0.8, 0, 0.2, 0),
                "`auto` 0.8, `rnng` 0.2": mixed(0.8, 0, 0, 0.2),
                "`auto` 0.6, `transition` 0.2, `rnng` 0.2": mixed(0.6, 0, 0.2, 0.2),
                "`msp` alone": found[1].heads,
                "`msp`, `transition` and `rnng`, reparsed": reparsed(found[1:], [1.1, 1, 1]),
            }

        return merge

    print_mergers("merged", tune(root, SAMPLE_WORDS), mergers)


def child_seconds(command: list) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    timing.seconds(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def speeds(root) -> None:
    """Whole processes on one core, in turn, on all the `tune` treebanks as one file."""
    model, folder = timing.peer_model(root), treebanks.scratch()
    joined, out = folder / "tune.conllu", folder / "families.out"
    sentences = [sentence for gold in tune(root).values() for sentence in gold]
    joined.write_text(treebanks.as_conllu(sentences), "utf-8")
    ours, peer = [*timing.ILPS, joined, "-o", out, "--method"], timing.UDPIPE
    commands = {
        "UDPipe's default, beam 5": [*peer, model, "none", "", joined, out],
        "`transition`, beam 5": [*ours, "transition", "--beam", "5"],
        "UDPipe, beam 1": [*peer, model, "none", "beam_search=1", joined, out],
        "`transition`, beam 1": [*ours, "transition", "--beam", "1"],
        "`msp`": [*ours, "msp"],
    }
    child_seconds([*ours, "transition"])  # the first run compiles the kernels
    times = timing.medians(
        {name: (command,) for name, command in commands.items()}, 3, child_seconds
    )
    times["`rnng`, beam 16"] = child_seconds([*ours, "rnng"])
    words, default = sum(map(len, sentences)), times["UDPipe's default, beam 5"]
    print_table(
        [f"{words:,} words", "words a second", "× UDPipe's default"],
        [[name, f"{round(words / t, -2):,.0f}", f"{default / t:.2f}"] for name, t in times.items()],
    )
    print(f"Load: {os.getloadavg()[0]:.1f}\n")


PARTS = {
    "accuracy": accuracy,
    "speed": speeds,
    "beam": beam,
    "strategies": strategies,
    "surprisal": surprisal,
    "pools": pools,
    "mixing": mixing,
}
