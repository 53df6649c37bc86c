"""What profiles gain, with gold tags and with none, beside UDPipe trained on the same trees.

Uses the `tune` languages with at least 300 sentences. The first 100 of a seeded shuffle are the
user's; all the others are scored.
"""

import os
import tempfile
import time
from collections import Counter, defaultdict
from functools import partial
from itertools import product

import numpy as np

import ilps
from benchmarks.shared import treebanks, udpipe
from benchmarks.shared.treebanks import agreement, uas, without
from ilps.corpus.inventory import universal
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.review import review_order
from ilps.reading import read

GIVEN = 100
SCORES = ["UPOS", "UAS", "LAS", "LAS with subtypes"]


def shuffled(root) -> dict[str, list]:
    return {
        name: [sentences[index] for index in np.random.default_rng(0).permutation(len(sentences))]
        for name, sentences in treebanks.load(root, "tune", 300).items()
    }


def untagged(gold: list) -> list:
    return without(gold, "tags", "feats", "heads", "deprels")


def scores(trees, gold: list) -> list[float]:
    """UPOS, UAS, LAS, and LAS with subtypes."""

    def las(label) -> float:
        def arcs(each) -> list[str]:
            return [f"{h} {label(d)}" for h, d in zip(each.heads, each.deprels, strict=True)]

        return agreement(list(map(arcs, trees)), list(map(arcs, gold)))

    tags = agreement([tree.tags for tree in trees], [sentence.tags for sentence in gold])
    return [tags, uas(trees, gold), las(universal), las(str)]


def peer(name: str, trees: list):
    """UDPipe with its default options. Like ilps, it gets the words, tags and FEATS."""
    path = treebanks.scratch() / f"{name}.udpipe"
    model = udpipe.train(
        treebanks.as_conllu(without(trees)), path, tagger="", parser="use_gold_tags=1"
    )

    def parse(sentences: list) -> list:
        tagger = "" if sentences[0].tags[0] == "_" else "none"
        return list(read(udpipe.process(model, treebanks.as_conllu(sentences), tagger=tagger)))

    return parse


def word_list(sentences: list) -> dict[str, list[str]]:
    """The 500 commonest words, each with its tags. They come from the user's sentences alone."""
    pairs = [p for s in sentences for p in zip(s.forms, s.tags, strict=True) if p[1] != "PUNCT"]
    common = Counter(form for form, _ in pairs).most_common(500)
    return {word: sorted({tag for form, tag in pairs if form == word}) for word, _ in common}


def print_scores(found: dict[str, list], header: list[str] = SCORES) -> None:
    rows = [[system, *np.mean(each, 0).tolist()] for system, each in found.items()]
    treebanks.print_table(["given", *header], rows)


def learning(pipeline, root, *, tune: bool, from_words: bool) -> None:
    """The rest of the text is given too, without trees. From words, nothing has FEATS."""
    found = defaultdict(list)
    for sentences in shuffled(root).values():
        gold = sentences[GIVEN:]
        text = untagged(gold) if from_words else without(gold, "heads", "deprels")
        given = without(sentences[:GIVEN], *["feats"] * from_words)
        for count in (20, GIVEN):
            start = time.process_time()
            profile = learn_profile(pipeline, "user", given[:count], text, tune=tune)
            seconds = time.process_time() - start
            pipeline.profiles.save(profile)
            result = pipeline.parse(text, profile="user")
            predicted = 100 * result.predicted_uas
            found[f"{count} trees"].append([*scores(result, gold), predicted, seconds])
    print(f"{'with' if tune else 'without'} torch, {'from words' if from_words else 'gold tags'}")
    print_scores(found, [*SCORES, "predicted UAS", "CPU seconds to learn"])


def untaught(pipeline, root) -> None:
    found = defaultdict(list)
    for sentences in shuffled(root).values():
        gold = sentences[GIVEN:]
        found["nothing, gold tags"].append(scores(pipeline.parse(without(gold)), gold))
        found["nothing, from words"].append(scores(pipeline.parse(untagged(gold)), gold))
        ilps.adapt(
            name="user", force=True, pipeline=pipeline, word_list=word_list(sentences[:GIVEN])
        )
        listed = pipeline.parse(untagged(gold), profile="user")
        found["up to 500 listed words, from words"].append(scores(listed, gold))
    print_scores(found)


def against_udpipe(pipeline, root) -> None:
    found = defaultdict(list)
    for name, sentences in shuffled(root).items():
        parse, gold = peer(name, sentences[:GIVEN]), sentences[GIVEN:]
        found["UDPipe, gold tags"].append(scores(parse(without(gold, "heads", "deprels")), gold))
        found["UDPipe, from words"].append(scores(parse(untagged(gold)), gold))
    print_scores(found)


def methods(pipeline, root) -> None:
    """What is learnt without torch, under other methods than `auto`, on 100 more sentences."""
    found = defaultdict(list)
    for sentences in shuffled(root).values():
        gold = without(sentences[GIVEN : 2 * GIVEN])
        ilps.adapt(
            sentences[:GIVEN],
            name="user",
            force=True,
            pipeline=pipeline,
            tune=False,
            estimate=False,
        )
        for method, profile in product(("fast", "msp", "kl", "ens-ilps"), (None, "user")):
            result = pipeline.parse(gold, method=method, profile=profile)
            found[f"{GIVEN if profile else 0} trees, `{method}`"].append(scores(result, gold))
    print_scores(found)


def review(pipeline, root) -> None:
    """500 words are chosen from one half of each treebank, and the other half is scored."""
    rows = []
    for sentences in shuffled(root).values():
        choices, gold = sentences[::2], sentences[1::2]
        trees = pipeline.parse(choices).sentences
        row = []
        for order in (trees, [candidate.tree for candidate in review_order(trees, len(trees))]):
            chosen = order[: np.searchsorted(np.cumsum([len(t.heads) for t in order]), 500) + 1]
            corrected = [tree.sentence for tree in chosen]
            ilps.adapt(corrected, name="user", force=True, pipeline=pipeline, estimate=False)
            after = uas(pipeline.parse(gold, profile="user"), gold)
            row.append([sum(map(len, corrected)), 100 - uas(chosen, corrected), after])
        rows.append(row)
    random, ordered = np.mean(rows, 0).tolist()
    treebanks.print_table(
        ["order", "words", "wrong heads among them, %", "UAS after adapting"],
        [["random", *random], ["`ilps review`", *ordered]],
    )
    print(f"the review order wins on {sum(o[2] > r[2] for r, o in rows)} of {len(rows)} languages")


def main() -> None:
    parts = {
        "words": partial(learning, tune=False, from_words=True),
        "tags": partial(learning, tune=False, from_words=False),
        "tuned-words": partial(learning, tune=True, from_words=True),
        "tuned-tags": partial(learning, tune=True, from_words=False),
        "untaught": untaught,
        "udpipe": against_udpipe,
        "methods": methods,
        "review": review,
    }
    parser = treebanks.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ILPS_HOME"] = home
        for part in options.parts:
            parts[part](ilps.load(), options.treebanks)


if __name__ == "__main__":
    main()
