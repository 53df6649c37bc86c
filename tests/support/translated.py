"""An invented language with its verb last and no articles, and translations of its sentences."""

import random

import numpy as np

from ilps.corpus.build import build


def spanish_of(pairs):
    return dict(pair.split(":") for pair in pairs.split())


NOUNS = spanish_of(
    "dog:perro shepherd:pastor child:niño monkey:mono river:río village:pueblo fish:pez man:hombre "
    "bird:pájaro cat:gato tree:árbol boat:barco book:libro fire:fuego hunter:cazador"
)
VERBS = spanish_of(
    "saw:vio found:encontró carried:llevó followed:siguió washed:lavó heard:oyó brought:trajo"
)
MOTIONS = spanish_of("came:vino arrived:llegó slept:durmió fell:cayó")
ADJECTIVES = spanish_of("big:gran old:viejo small:pequeño new:nuevo")
SPANISH = NOUNS | VERBS | MOTIONS | ADJECTIVES | spanish_of("the:el in:en")


def invented(english):
    """Its spelling shows neither its class nor its translation."""
    chance = random.Random(english)
    return "".join(chance.choice("qxzwk") + chance.choice("uiy") for _ in range(3))


def sentence(chance):
    """Its rows, each an English word with its tag, head and label, and its translation."""
    subject, thing, place = chance.sample([*NOUNS], 3)
    is_transitive = chance.random() < 0.6
    verb = chance.choice([*(VERBS if is_transitive else MOTIONS)])
    adjectives = chance.sample([*ADJECTIVES], chance.random() < 0.4)
    rows = [(subject, "NOUN", verb, "nsubj"), *((a, "ADJ", subject, "amod") for a in adjectives)]
    english = ["the", *adjectives, subject, verb, *["the", thing] * is_transitive]
    if chance.random() < 0.4:
        rows += [(place, "NOUN", verb, "obl"), ("in", "ADP", place, "case")]
        english += ["in", "the", place]
    rows += [(thing, "NOUN", verb, "obj")] * is_transitive
    return [*rows, (verb, "VERB", None, "root"), (".", "PUNCT", verb, "punct")], english


def text(count=150, seed=0, key="text_en", spanish=False):
    """Gold sentences. Each word's lemma is its English word."""
    chance, sentences = random.Random(seed), []
    for _ in range(count):
        rows, english = sentence(chance)
        words, tags, heads, labels = map(list, zip(*rows, strict=True))
        made = build(
            {
                "FORM": [word if word == "." else invented(word) for word in words],
                "LEMMA": words,
                "UPOS": tags,
                "HEAD": [str(words.index(head) + 1) if head else "0" for head in heads],
                "DEPREL": labels,
            }
        )
        translation = " ".join(map(SPANISH.get, english) if spanish else english)
        made.comments = f"# {key} = {translation.capitalize()}.\n"
        sentences.append(made)
    return sentences


def from_words(sentences):
    """With their forms and comments alone."""
    copies = [build({"FORM": each.forms}) for each in sentences]
    for copy, each in zip(copies, sentences, strict=True):
        copy.comments = each.comments
    return copies


def right(trees, gold, *members):
    """The share of the words that have all of these right."""
    return np.mean(
        [
            all(str(getattr(tree, name)[at]) == getattr(true, name)[at] for name in members)
            for tree, true in zip(trees, gold, strict=True)
            for at in range(len(true))
        ]
    )
