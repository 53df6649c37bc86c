"""The matcher against a brute force that shares no code with it, and Grew's documented cases."""

import random
import re
from itertools import permutations

import pytest

import ilps
from ilps.reading import read
from ilps.search import budget
from ilps.search.graph import Graph
from ilps.search.matcher import Matcher
from ilps.search.parsing import parse_pattern
from tests.search.samples import STORY, as_conllu, found, random_words

VALUES = {
    "form": ["a", "b", "ab"],
    "lemma": ["a", "b"],
    "upos": ["NOUN", "VERB"],
    "Case": ["Nom", "Acc"],
    "Number__psor": ["Sing"],
    "Gloss": ["dog", "a"],
}
LABELS = {
    "->": lambda label: True,
    "-[obl]->": lambda label: label == "obl",
    "-[obj|obl:in]->": lambda label: label in ("obj", "obl:in"),
    "-[^obj|root]->": lambda label: label not in ("obj", "root"),
    "-[1=obl]->": lambda label: label in ("obl", "obl:in"),
    "-[1=obl, !2]->": lambda label: label == "obl",
    "-[2=*]->": lambda label: ":" in label,
    '-[re"ob."]->': lambda label: label in ("obj", "obl"),
}


def random_test(rng):
    name = rng.choice(list(VALUES))
    one, other = rng.choice(VALUES[name]), rng.choice(VALUES[name])
    return rng.choice(
        [
            (name, lambda word: name in word),
            (f"!{name}", lambda word: name not in word),
            (f'{name}={one}|"{other}"', lambda word: word.get(name) in (one, other)),
            (f"{name}<>{one}", lambda word: word.get(name, one) != one),
            (f'{name}=re"{one}.*"', lambda word: word.get(name, "").startswith(one)),
            (f"{name}<>/{one}/i", lambda word: word.get(name, one).lower() != one.lower()),
        ]
    )


def is_above(words, top, word):
    for _ in words:
        word = words[word].get("head")
        if word is None or word == top:
            return word == top
    return False


def random_clause(rng, names):
    """Its text, the nodes that it declares, and a test of words and a choice among them."""
    x, y = rng.choice(names), rng.choice(names)
    y = rng.choice(names) if x == y else y
    arrow, fits = rng.choice(list(LABELS.items()))
    (first, one), (second, two) = random_test(rng), random_test(rng)
    f, g = rng.choices(["form", "lemma", "Gloss"], k=2)

    def is_arc(words, head, word):
        return "head" in words[word] and words[word]["head"] == head and fits(words[word]["label"])

    def compared(words, at):
        return {words[at[x]].get(f), words[at[y]].get(g)}

    edge = f"{x} {arrow} {y}", {x, y}, lambda w, at: is_arc(w, at[x], at[y])
    return rng.choice(
        [
            *[edge] * 3,
            (f"{x} []", {x}, lambda w, at: True),
            (f"{x} [{first}]", {x}, lambda w, at: one(w[at[x]])),
            (f"{x} [{first}, {second}]", {x}, lambda w, at: one(w[at[x]]) and two(w[at[x]])),
            (f"{x} [{first}]|[{second}]", {x}, lambda w, at: one(w[at[x]]) or two(w[at[x]])),
            (f"{x} {arrow} *", {x}, lambda w, at: any(is_arc(w, at[x], n) for n in range(len(w)))),
            (f"* {arrow} {x}", {x}, lambda w, at: any(is_arc(w, n, at[x]) for n in range(len(w)))),
            (f"{x} ->> {y}", {x, y}, lambda w, at: is_above(w, at[x], at[y])),
            (f"{x} < {y}", {x, y}, lambda w, at: at[y] - at[x] == 1),
            (f"{x} > {y}", {x, y}, lambda w, at: at[x] - at[y] == 1),
            (f"{x} << {y}", {x, y}, lambda w, at: at[x] < at[y]),
            (
                f"{x}.{f} = {y}.{g}; {x} []; {y} []",
                {x, y},
                lambda w, at: len(compared(w, at)) == 1 and None not in compared(w, at),
            ),
            (
                f"{x} []; {y} []; {x}.{f} <> {y}.{g}",
                {x, y},
                lambda w, at: len(compared(w, at) - {None}) == 2,
            ),
        ]
    )


def choices(words, clauses, given):
    """Every way to give the clauses' other nodes words of their own."""
    names = sorted({name for _, own, _ in clauses for name in own} - {*given})
    for chosen in permutations({*range(len(words))} - {*given.values()}, len(names)):
        at = given | dict(zip(names, chosen, strict=True))
        if all(test(words, at) for _, _, test in clauses):
            yield at


@pytest.mark.parametrize("seed", range(4))
def test_the_matcher_agrees_with_brute_force(seed):
    rng, with_matches, filtered = random.Random(seed), 0, 0
    sentences = [random_words(rng, is_tree=number % 3) for number in range(12)]
    graphs = [Graph(sentence) for sentence in read(as_conllu(sentences))]
    for _ in range(250):
        main = [random_clause(rng, "XYZ") for _ in range(rng.randint(1, 3))]
        filters = [
            (rng.choice(["with", "without"]), [random_clause(rng, "XYVW") for _ in range(size)])
            for size in rng.choices([1, 1, 2], k=rng.randint(0, 2))
        ]
        blocks = [("pattern", main[:1]), *filters, ("pattern", main[1:])]
        text = " ".join(f"{kind} {{ {'; '.join(c[0] for c in own)} }}" for kind, own in blocks)
        matcher = Matcher(pattern := parse_pattern(text))
        for words, graph in zip(sentences, graphs, strict=True):
            unfiltered = list(choices(words, main, {}))
            expected = [
                at
                for at in unfiltered
                if all(any(choices(words, own, at)) == (kind == "with") for kind, own in filters)
            ]
            in_order = sorted(tuple(at[name] for name in pattern.main.nodes) for at in expected)
            assert matcher.matches(graph) == in_order, (text, words)
            with_matches += bool(expected)
            filtered += 0 < len(expected) < len(unfiltered)
    assert with_matches > 500 and filtered > 100


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("pattern { X -[root]-> Y }", ["__0__ sleeps", "__0__ saw"]),
        ('pattern { A [form="__0__"]; A < X }', ["__0__ The", "__0__ She"]),
        ("pattern { X [upos=VERB] } without { X -[obj]-> Y }", ["sleeps"]),
        ("pattern { X -[nsubj]-> Y } with { X -[nsubj]-> Z }", []),
        ("pattern { X -[nsubj]-> Y } with { X -[nsubj]-> * }", ["sleeps dog", "saw She"]),
        ("pattern { X -[obl]-> Y }", ["sleeps café"]),
        ("pattern { X -[1=obl]-> Y }", ["sleeps café", "saw today"]),
        ("pattern { e: X -> Y; e.2 = tmod }", ["saw today"]),
        ("pattern { e: X -> A; f: X -> B; e.label = f.label }", []),
        ("pattern { X [Case<>Nom] }", ["dogs"]),
        ("pattern { X [Number__psor=Sing] }", ["dogs"]),
        ("pattern { X [SpaceAfter=No] }", ["café", "today"]),
        ('pattern { X [form=re"dog"] }', ["dog"]),
        (r'pattern { X [form=re"\(dog\|saw\)s"] }', ["dogs"]),
        ('pattern { X [form=re"(dog|saw)s"] }', ["dogs"]),
        ("pattern { X [form=/the/i] }", ["The", "the"]),
        ('pattern { X [form="cafe\u0301"] }', ["café"]),
        ('pattern { X [upos, lemma="_"] }', ["today"]),
        ("pattern { X [upos, !lemma] } % a remark", ["today"]),
        ('pattern { X [upos=VERB]; meta.sent_id = "b" }', ["saw"]),
        ('pattern { X [upos=VERB] } without { meta.text = re"She.*" }', ["sleeps"]),
        ('pattern { meta.sent_id <> "b" }', [""]),
        ("dog", ["dog", "dogs"]),
        ("PL", ["dogs"]),
        ("the DOG", ["The dog"]),
        (".", [".", "."]),
    ],
)
def test_patterns_mean_what_they_do_in_grew(pattern, expected):
    assert found(pattern) == expected


def test_a_decomposed_file_is_searched_as_a_composed_one():
    assert found("café", STORY.replace("é", "e\u0301")) == ["cafe\u0301"]


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("Y.upos", [("NOUN", 4), ("PRON", 1)]),
        ("Y.Case", [("_", 3), ("Acc", 1), ("Nom", 1)]),
        ("e.1", [("nsubj", 2), ("obl", 2), ("obj", 1)]),
        ("meta.sent_id", [("b", 3), ("a", 2)]),
        ("X#Y", [("X << Y", 3), ("Y << X", 2)]),
    ],
)
def test_matches_are_grouped_by_a_key(key, expected):
    result = ilps.find("pattern { e: X -> Y; Y [upos=NOUN|PRON] }", STORY, group=key, limit=1)
    assert (result.groups, result.total, len(result.matches)) == (expected, 5, 1)


LONG = " ".join(["a" * 60 + "/NOUN"] * 60)


def test_a_costly_pattern_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(budget, "FREE_STEPS", 100_000)
    nowhere = "A []; B []; C []; D []; E []; D.form <> E.form; D [upos]; E [upos]"
    for text in ("pattern { A []; B []; C []; D [] }", f"pattern {{ X [] }} with {{ {nowhere} }}"):
        with pytest.raises(ilps.OptionError, match="may take 100,000 steps"):
            ilps.find(text, LONG)


def test_a_costly_regular_expression_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr(budget, "REGEX_SECONDS", 0.01)
    with pytest.raises(ilps.OptionError, match=re.escape("may take 0.01 s for one value")):
        ilps.find(r"pattern { X [form=/(a|aa)+\1[bc]/] }", LONG)


def test_a_search_is_stopped_within_a_sentence():
    calls = []

    def check():
        calls.append(1)
        if len(calls) == 3:
            raise ConnectionError

    (sentence,) = read(LONG)
    with pytest.raises(ConnectionError):
        Matcher(parse_pattern("pattern { A []; B []; C []; D [] }"), check).matches(Graph(sentence))
