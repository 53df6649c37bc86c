"""What the network that tags from a translation reads."""

import numpy as np

from ilps.corpus.inventory import UPOS
from ilps.features import Floats
from ilps.translations.alignment import Aligner
from ilps.translations.counts import Groups

# The parts of a word whose other uses are evidence for its tag, each with its smoothing.
_PARTS = (
    (slice(None), 1), (slice(3), 2), (slice(4), 2),
    (slice(-2, None), 3), (slice(-3, None), 2), (slice(-4, None), 2),
)  # fmt: skip


def tag_features(aligner: Aligner) -> tuple[Floats, Floats]:
    """`[word, feature]`, and how far each word's features can be trusted.

    They are the tags that are projected onto it, onto the words that are spelt like it, and onto
    those with the same neighbour. Spelling itself is not among them, so no language is familiar.
    """
    pairs, trust, counts = aligner.pairs, aligner.trust, aligner.counts
    text, links = pairs.text, aligner.links * pairs.spread(trust)
    cells = len(UPOS) * pairs.word + pairs.translations.tags[pairs.other]
    projected = np.bincount(cells, links, len(UPOS) * len(text)).reshape(len(text), -1)
    # Summed over a group of words, the last two columns give its trusted uses and all its uses.
    rows = np.column_stack([projected, trust, np.ones(len(text))]).astype(np.float32)

    def sums(name: str, groups: Groups) -> Floats:
        return counts.sums(name, groups, rows)[groups.of_items]

    def mean(total: Floats, smoothing: int) -> Floats:
        return total[:, :-2] / (total[:, -2:-1] + smoothing)

    totals = [sums(f"tags{n}", Groups(text.keys(part))) for n, (part, _) in enumerate(_PARTS)]
    means = [mean(total, smoothing) for total, (_, smoothing) in zip(totals, _PARTS, strict=True)]
    keys = text.whole_keys
    means += [
        mean(sums(f"tags{step:+}", Groups(np.roll(keys, step))) - rows, 2) for step in (1, -1)
    ]
    trusted, uses = totals[0][:, -2:].T
    size = sums("words", Groups(np.zeros(len(text), int), size=1))[:, -1]
    forms, types = pairs.words.types
    others = [
        trust,
        np.log1p(trusted) / 3,
        np.log(uses) / 3,
        uses < 2,
        np.log(uses / size) / 5 + 1,
        np.log(size) / 4 - 1.5,
        text.relative_lengths(),
        text.is_mark,
        np.array([(form[:1].isupper(), form.isdigit()) for form in forms])[types],
        pairs.by_word(links * aligner.links),
        pairs.by_word(links * aligner.association) / 3,
        pairs.by_word(links * np.maximum(pairs.same_spelling, pairs.like_spelling)),
        pairs.by_word(links * pairs.glossed_as),
        pairs.has_gloss_stem(),
        np.full(len(text), bool(pairs.gloss_stems)),
        np.log((pairs.widths + 1) / (text.lengths[text.sentences] + 1)) * trust,
    ]
    features = np.column_stack([rows[:, :-2], *means, np.column_stack(others).astype(np.float32)])
    return features, np.maximum(trust, trusted / (uses + 1))
