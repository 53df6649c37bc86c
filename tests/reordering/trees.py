"""Random annotated sentences, and what must hold of them in any word order."""

from hypothesis import strategies as st

from ilps.corpus import Sentence

TAGS = ["NOUN", "VERB", "ADP", "PUNCT", "DET"]
ORDERED, UNBROKEN = ["conj", "appos"], ["fixed", "flat"]
FREE = ["case", "nmod", "nmod:poss", "dep"]


@st.composite
def trees(draw, longest, tags=TAGS, projective=False):
    size = draw(st.integers(1, longest))
    heads = {}

    def attach(words, head):
        """Runs of the words become dependents of `head`."""
        while words:
            end = draw(st.integers(1, len(words))) if head else len(words)
            run, words, at = words[:end], words[end:], draw(st.integers(0, end - 1))
            heads[run[at]] = head
            attach(run[:at], run[at])
            attach(run[at + 1 :], run[at])

    words = list(range(1, size + 1))
    attach(words if projective else draw(st.permutations(words)), 0)
    labels = st.sampled_from(FREE * 2 + ORDERED + UNBROKEN)
    return Sentence(
        [f"w{word}" for word in words],
        [draw(st.sampled_from(tags)) for _ in words],
        ["_"] * size,
        [str(heads[word]) for word in words],
        [draw(labels) if heads[word] else "root" for word in words],
    )


def is_projective(sentence, order):
    place = {word: at for at, word in enumerate([0, *order])}
    arcs = [sorted([place[word], place[int(head)]]) for word, head in enumerate(sentence.heads, 1)]
    return not any(a < c < b < d for a, b in arcs for c, d in arcs)
