import math
import random
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

import ilps
from ilps.corpus import Sentence
from ilps.corpus.inventory import TAGS, UPOS
from ilps.features import Words
from ilps.features.words import EDGE, SYMBOLS
from ilps.models.kl import trigram_counts
from ilps.models.kneser_ney import KneserNey, log_probabilities
from tests.support.toy import toy_treebank

TEXTS = st.lists(st.lists(st.sampled_from(UPOS[:4]), min_size=1), min_size=1)


def sentences(text):
    return [Sentence(tags, tags, *[["_"] * len(tags)] * 3) for tags in text]


def encode(text):
    return Words.encode(sentences(text))


def random_text(count):
    chance = random.Random(0)
    return [chance.choices(UPOS, k=chance.randint(1, 12)) for _ in range(count)]


def by_definition(text):
    """P(word | context) as Chen and Goodman define it, from counts of tuples."""
    padded = [("<s>", *tags, "</s>") for tags in text]
    counts = Counter(tags[at : at + 3] for tags in padded for at in range(len(tags) - 2))
    counts.update([trigram[1:] for trigram in counts] + [tags[:2] for tags in padded])
    counts.update([gram[1:] for gram in counts if len(gram) == 2])

    def probability(word, context):
        lower = probability(word, context[1:]) if context else 1 / SYMBOLS
        after = {gram[-1]: count for gram, count in counts.items() if gram[:-1] == context}
        discounts = {tag: min(count, 3) / 2 for tag, count in after.items()}
        own = after.get(word, 0) - discounts.get(word, 0)
        return (own + sum(discounts.values()) * lower) / sum(after.values()) if after else lower

    return probability


@given(TEXTS, st.lists(st.sampled_from(UPOS[:5]), min_size=1, max_size=8))
def test_the_model_matches_its_definition_and_sums_to_one(text, tags):
    model, probability = KneserNey(trigram_counts(encode(text))), by_definition(text)
    padded = ("<s>", *tags, "</s>")
    wanted = [probability(padded[at], padded[max(0, at - 2) : at]) for at in range(1, len(padded))]
    (found,) = log_probabilities(model.trigrams, encode([tags]))
    assert found == pytest.approx(sum(map(math.log, wanted)))
    assert np.allclose(np.exp(model.trigrams).sum(-1), 1)


def in_kenlm(counts, path):
    """Only the n-grams that were seen are listed, so KenLM has to back off for the others."""
    kenlm = pytest.importorskip("kenlm", reason="needs `pip install kenlm`, and a C++ compiler")
    model, counts = KneserNey(counts), counts.reshape([SYMBOLS] * 3)
    contexts, outcomes = [*UPOS, "<unk>", "<s>"], [*UPOS, "<unk>", "</s>"]

    def line(score, gram, backoff=None):
        words = " ".join([*(contexts[tag] for tag in gram[:-1]), outcomes[gram[-1]]])
        ends = backoff is None or gram[-1] == EDGE
        return f"{score / math.log(10)}\t{words}" + ("" if ends else f"\t{backoff / math.log(10)}")

    # What a context leaves for the unseen bigrams, of which `<unk>` is always one.
    backoffs = model.bigrams[:, TAGS.index("_")] - model.unigrams[TAGS.index("_")]
    orders = [
        [f"-99\t<s>\t{backoffs[EDGE] / math.log(10)}"]
        + [line(model.unigrams[w], [w], backoffs[w]) for w in range(SYMBOLS)],
        [
            line(model.bigrams[gram], gram, model.backoffs[gram])
            for gram in product(range(SYMBOLS), repeat=2)
            if model.seen[gram]
        ],
        [line(model.trigrams[tuple(gram)], gram) for gram in np.argwhere(counts)],
    ]
    lines = ["\\data\\", *(f"ngram {n}={len(grams)}" for n, grams in enumerate(orders, 1))]
    for n, grams in enumerate(orders, 1):
        lines += ["", f"\\{n}-grams:", *grams]
    path.write_text("\n".join([*lines, "", "\\end\\", ""]))
    return kenlm.Model(str(path))


@pytest.mark.parametrize("parser", ["en_ewt", "ja_gsd", "tt_nmctt"])
def test_perplexities_match_kenlm(pipeline, tmp_path, parser):
    counts = safetensors.numpy.load(pipeline.bundle.read("trigrams.safetensors"))["counts"]
    peer = in_kenlm(counts[pipeline.pool.ids.index(parser)], tmp_path / "tags.arpa")
    text = random_text(200)
    result = pipeline.rank(sentences(text), ranker="lm")
    for tags, ranking in zip(text, result.sentences, strict=True):
        assert dict(ranking)[parser] == pytest.approx(peer.perplexity(" ".join(tags)), rel=1e-4)
    total = sum(peer.score(" ".join(tags)) for tags in text)
    wanted = 10 ** (-total / sum(len(tags) + 1 for tags in text))
    assert dict(result.ranking)[parser] == pytest.approx(wanted, rel=1e-4)


def test_the_lowest_perplexity_comes_first_for_the_input_and_for_each_sentence(pipeline):
    ranked = pipeline.rank(toy_treebank(5) + toy_treebank(5, head_final=True), ranker="lm")
    for ranking in (ranked.ranking, *ranked.sentences):
        assert [score for _, score in ranking] == sorted(score for _, score in ranking)
    assert len({ranking[0].parser for ranking in ranked.sentences}) > 1


def test_a_bundle_of_format_1_has_all_that_the_ranker_needs():
    released = ilps.load(Path(__file__).parents[1] / "stored" / "format-1" / "bundle")
    best = released.rank(toy_treebank(5), ranker="lm").ranking[0].parser
    for method in ("lm", "ens-lm"):
        result = released.parse(toy_treebank(5), method=method)
        assert (result[0].parsers[0].parser, result.warnings) == (best, [])
