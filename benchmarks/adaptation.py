"""What profiles gain, with gold tags and with none, beside UDPipe trained on the same trees.

Uses the `tune` languages with at least 300 sentences. The first 100 of a seeded shuffle are the
user's; all the others are scored.
"""

import os
import tempfile
import time
from collections import Counter
from functools import partial
from statistics import mean

import numpy as np
import treebanks
import udpipe
from treebanks import uas, without

import ilps
from ilps.corpus import read
from ilps.learning.review import review_order

GIVEN = 100


def shuffled(root) -> dict[str, list]:
    return {
        name: [sentences[index] for index in np.random.default_rng(0).permutation(len(sentences))]
        for name, sentences in treebanks.load(root, "tune", 300).items()
    }


def untagged(gold: list) -> list:
    return without(gold, "tags", "feats", "heads", "deprels")


def scores(parse, gold: list) -> list[float]:
    """UAS with gold tags; then, from words alone, UPOS accuracy and UAS."""
    tagged, guessed = parse(without(gold, "heads", "deprels")), parse(untagged(gold))
    tags = treebanks.agreement([tree.tags for tree in guessed], [s.tags for s in gold])
    return [uas(tagged, gold), tags, uas(guessed, gold)]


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


def gains(pipeline, root) -> None:
    found, seconds, gaps = {}, [], []
    for name, sentences in shuffled(root).items():
        given, gold = sentences[:GIVEN], sentences[GIVEN:]

        def adapted(*data, **options):
            ilps.adapt(*data, name="user", pipeline=pipeline, **options)
            return partial(pipeline.parse, profile="user")

        found[name] = {
            "nothing": scores(pipeline.parse, gold),
            "a list of up to 500 words": scores(adapted(word_list=word_list(given)), gold),
            "20 trees": scores(adapted(given[:20], estimate=False), gold),
        }
        start = time.perf_counter()
        parse = adapted(given)
        seconds.append(time.perf_counter() - start)
        found[name]["100 trees"] = scores(parse, gold)
        found[name]["UDPipe, the same 100 trees"] = scores(peer(name, given), gold)
        estimate = pipeline.profiles.get("user").report["uas_after"]
        gaps.append(abs(estimate - found[name]["100 trees"][0]))

    systems = list(next(iter(found.values())))
    treebanks.print_table(
        ["given", "UAS with gold tags", "UPOS from words", "UAS from words"],
        [[s, *np.mean([row[s] for row in found.values()], 0).tolist()] for s in systems],
    )
    treebanks.print_table(
        ["UAS with gold tags", *systems],
        [[name, *(row[system][0] for system in systems)] for name, row in found.items()],
    )
    print(f"adapting on 100 trees: {mean(seconds):.0f} s on average, {max(seconds):.0f} s at most")
    print(f"its estimate of the UAS is off by {mean(gaps):.1f} on average")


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
            ilps.adapt(corrected, name="user", pipeline=pipeline, estimate=False)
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
    parts = {part.__name__: part for part in (gains, review)}
    parser = treebanks.arguments(__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ILPS_HOME"] = home
        for part in options.parts:
            parts[part](ilps.load(), options.treebanks)


if __name__ == "__main__":
    main()
