"""Sentences to search: two by hand, and random ones as plain dictionaries."""

import ilps

STORY = """\
# sent_id = a
# text = The dog sleeps in the café.
1 The the DET _ _ 2 det _ _
2 dog dog NOUN _ Number=Sing 3 nsubj _ Gloss=dog
3 sleeps sleep VERB _ _ 0 root _ _
4 in in ADP _ _ 6 case _ _
5 the the DET _ _ 6 det _ _
6 café café NOUN _ _ 3 obl _ SpaceAfter=No
7 . . PUNCT _ _ 3 punct _ _

# sent_id = b
# text = She saw dogs today.
1 She she PRON _ Case=Nom 2 nsubj _ _
2 saw see VERB _ _ 0 root _ _
3 dogs hound NOUN _ Case=Acc|Number[psor]=Sing 2 obj _ Gloss=dog-PL
4 today _ NOUN _ _ 2 obl:tmod _ SpaceAfter=No
5 . . PUNCT _ _ 2 punct _ _

"""
STORY = "".join(
    line if line[0] == "#" else line.replace(" ", "\t") for line in STORY.splitlines(keepends=True)
)


def found(pattern, text=STORY):
    """Each match's words."""
    return [
        " ".join(["__0__", *match.sentence.forms][word] for word in match.nodes.values())
        for match in ilps.find(pattern, text).matches
    ]


def random_words(rng, is_tree=True):
    """The anchor, and then the words. Without `is_tree`, heads may be blank or form cycles."""
    size = rng.randint(2, 5)
    words, order = [{"form": "__0__"}], rng.sample(range(1, size + 1), size)
    for number in range(1, size + 1):
        earlier = order[: order.index(number)] or [0]
        head = rng.choice(earlier if is_tree else [None, *{*range(size + 1)} - {number}])
        word = {
            "form": rng.choice(["a", "b", "ab", "A"]),
            "lemma": rng.choice(["a", "b", None]),
            "upos": rng.choice(["NOUN", "VERB"]),
            "Case": rng.choice(["Nom", "Acc", None]),
            "Number__psor": rng.choice(["Sing", None]),
            "Gloss": rng.choice(["dog", "a", None]),
            "head": head,
            "label": "root" if head == 0 else rng.choice(["obj", "obl", "obl:in"]),
        }
        words.append({name: value for name, value in word.items() if value is not None})
    return words


def as_conllu(sentences):
    lines = []
    for words in sentences:
        for number, word in enumerate(words[1:], 1):
            names = {"Case": "Case", "Number__psor": "Number[psor]"}
            feats = "|".join(f"{key}={word[name]}" for name, key in names.items() if name in word)
            cells = [number, word["form"], word.get("lemma"), word["upos"], None, feats or None]
            cells += [word.get("head"), word["label"], None]
            cells += [f"Gloss={word['Gloss']}" if "Gloss" in word else None]
            lines.append("\t".join("_" if cell is None else str(cell) for cell in cells))
        lines.append("")
    return "\n".join(lines) + "\n"
