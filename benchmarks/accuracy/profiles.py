"""What profiles gain, with gold tags and with none, beside UDPipe trained on the same trees.

Uses the `tune` languages with at least 300 sentences. The first 100 of a seeded shuffle are the
user's; all the others are scored.
"""

import time
from collections import Counter, defaultdict
from functools import partial
from itertools import product

import numpy as np

import ilps
from benchmarks.shared import treebanks, udpipe
from benchmarks.shared.scores import las, uas, upos
from benchmarks.shared.tables import print_table
from benchmarks.shared.treebanks import USER_SENTENCES, shuffled, without
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.review import review_order
from ilps.reading import read

PIPELINE = ilps.load()
adapt = partial(ilps.adapt, name="user", force=True, pipeline=PIPELINE)
SCORES = ["UPOS", "UAS", "LAS", "LAS with subtypes"]


def untagged(gold: list) -> list:
    return without(gold, "tags", "feats", "heads", "deprels")


def scores(trees, gold: list) -> list[float]:
    """`SCORES`."""
    return [upos(trees, gold), uas(trees, gold), las(trees, gold), las(trees, gold, str)]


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
    print_table(["given", *header], rows)


def learning(root, *, tune: bool, from_words: bool) -> None:
    """The rest of the text is given too, without trees. From words, nothing has FEATS."""
    found = defaultdict(list)
    for sentences in shuffled(root).values():
        gold = sentences[USER_SENTENCES:]
        text = untagged(gold) if from_words else without(gold, "heads", "deprels")
        given = without(sentences[:USER_SENTENCES], *["feats"] * from_words)
        for count in (20, USER_SENTENCES):
            start = time.process_time()
            profile = learn_profile(PIPELINE, "user", given[:count], text, tune=tune)
            seconds = time.process_time() - start
            PIPELINE.profiles.save(profile)
            result = PIPELINE.parse(text, profile="user")
            predicted = 100 * result.predicted_uas
            found[f"{count} trees"].append([*scores(result, gold), predicted, seconds])
    print(f"{'with' if tune else 'without'} torch, {'from words' if from_words else 'gold tags'}")
    print_scores(found, [*SCORES, "predicted UAS", "CPU seconds to learn"])


def without_trees(root) -> None:
    found = defaultdict(list)
    for sentences in shuffled(root).values():
        gold = sentences[USER_SENTENCES:]
        found["nothing, gold tags"].append(scores(PIPELINE.parse(without(gold)), gold))
        found["nothing, from words"].append(scores(PIPELINE.parse(untagged(gold)), gold))
        adapt(word_list=word_list(sentences[:USER_SENTENCES]))
        listed = PIPELINE.parse(untagged(gold), profile="user")
        found["up to 500 listed words, from words"].append(scores(listed, gold))
    print_scores(found)


def against_udpipe(root) -> None:
    found = defaultdict(list)
    for name, sentences in shuffled(root).items():
        parse, gold = peer(name, sentences[:USER_SENTENCES]), sentences[USER_SENTENCES:]
        found["UDPipe, gold tags"].append(scores(parse(without(gold, "heads", "deprels")), gold))
        found["UDPipe, from words"].append(scores(parse(untagged(gold)), gold))
    print_scores(found)


def methods(root) -> None:
    """What is learnt without torch, under other methods than `auto`, on 100 more sentences."""
    found = defaultdict(list)
    for sentences in shuffled(root).values():
        gold = without(sentences[USER_SENTENCES : 2 * USER_SENTENCES])
        adapt(sentences[:USER_SENTENCES], tune=False, estimate=False)
        for method, profile in product(("fast", "msp", "kl", "ens-ilps"), (None, "user")):
            result = PIPELINE.parse(gold, method=method, profile=profile)
            count = USER_SENTENCES if profile else 0
            found[f"{count} trees, `{method}`"].append(scores(result, gold))
    print_scores(found)


def review(root) -> None:
    """500 words are chosen from one half of each treebank, and the other half is scored."""
    rows = []
    for sentences in shuffled(root).values():
        choices, gold = sentences[::2], sentences[1::2]
        trees = PIPELINE.parse(choices).sentences
        row = []
        for order in (trees, [candidate.tree for candidate in review_order(trees, len(trees))]):
            chosen = order[: np.searchsorted(np.cumsum([len(t.heads) for t in order]), 500) + 1]
            corrected = [tree.sentence for tree in chosen]
            adapt(corrected, estimate=False)
            after = uas(PIPELINE.parse(gold, profile="user"), gold)
            row.append([sum(map(len, corrected)), 100 - uas(chosen, corrected), after])
        rows.append(row)
    random, ordered = np.mean(rows, 0).tolist()
    print_table(
        ["order", "words", "wrong heads among them, %", "UAS after adapting"],
        [["random", *random], ["`ilps review`", *ordered]],
    )
    print(f"the review order wins on {sum(o[2] > r[2] for r, o in rows)} of {len(rows)} languages")


PARTS = {
    "words": partial(learning, tune=False, from_words=True),
    "tags": partial(learning, tune=False, from_words=False),
    "tuned-words": partial(learning, tune=True, from_words=True),
    "tuned-tags": partial(learning, tune=True, from_words=False),
    "no-trees": without_trees,
    "udpipe": against_udpipe,
    "methods": methods,
    "review": review,
}
