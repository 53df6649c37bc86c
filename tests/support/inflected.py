"""The toy language with endings, so that it has lemmas and FEATS."""

import random

from tests.support.toy import toy_treebank

CASES = {
    "nsubj": ("", "Nom"),
    "obj": ("m", "Acc"),
    "obl": ("ssa", "Ine"),
    "nmod:poss": ("n", "Gen"),
}


def inflected_treebank(sentences, *, seed=0, glossed=False):
    """CoNLL-U text. Each seed has its own stems, and `Harmony` is a feature that UD lacks."""
    chance = random.Random(seed)
    starts = [a + b for a in "ptkmslr" for b in "aeiou"]
    starts = chance.sample(starts, 6)

    def inflected(line):
        row = line.split("\t")
        if len(row) < 10:
            return line
        row[2], ending, gloss = row[1], "", ""
        if row[3] == "NOUN":
            row[1] = row[2] = chance.choice(starts) + row[1]
            (ending, case), is_plural = CASES[row[7]], chance.random() < 0.4
            row[5] = f"Case={case}|Harmony=Back|Number={'Plur' if is_plural else 'Sing'}"
            ending, gloss = (
                "ti" * is_plural + ending,
                f"{'PL' if is_plural else 'SG'}.{case.upper()}",
            )
        elif row[3] == "VERB":
            row[1] = chance.choice(starts) + row[1][:-2]
            ending, row[5], gloss = chance.choice(
                [("is", "Tense=Pres", "PRS"), ("ud", "Tense=Past", "PST")]
            )
            row[2] = f"{row[1]}ar"
        if glossed and gloss:
            row[9] = f"Gloss={row[1][::-1]}-{gloss}|MSeg={row[1]}-{ending or '0'}"
        row[1] += ending
        return "\t".join(row)

    lines = toy_treebank(sentences, seed=seed).split("\n")
    return "\n".join(inflected(line) for line in lines if not line.startswith("# text"))
