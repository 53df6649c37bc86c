"""Hashed features of candidate arcs, for what a profile learns without torch.

A template names attributes of the dependent (`d.`), of the head (`h.`) and of the pair. The
templates and their hashes belong to the format of profiles.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from zlib import crc32

import numpy as np

from ilps.corpus.cells import gloss_of
from ilps.corpus.inventory import TAG_INDEX, TAGS
from ilps.features.arrays import Hashes, Ints
from ilps.features.glosses import Glosses, split_gloss
from ilps.features.own_labels import OwnLabels
from ilps.features.projection import ProjectedTree
from ilps.features.spelling import normalize
from ilps.features.words import Batch

BITS = 20
_SPELLINGS = ("word", "end1", "end2", "end3", "start2")
_NEIGHBOURS = ("before", "after", "before2", "after2", "previous", "next")  # tags, then words
_GLOSS = ("stem", "abbreviations", "abbreviation")  # the first stem, and the last abbreviation
_OF_LAYERS = (*_GLOSS, "own", "projected")  # an own label, and a translation's label
_WORD = (*_SPELLINGS, *_NEIGHBOURS, *_OF_LAYERS, "feats", "tag", "label", "marker", "place")
_PAIR = ("side", "distance", "kin", "rivals", "alike", "marks", "verbs", "rhymes", "projection")
_DISTANCES = np.array([1, 2, 3, 4, 6, 10])
_TRUSTS = np.array([0.1, 0.35, 0.65])  # divide projected arcs by their probabilities
_FUNCTION_TAGS = [TAG_INDEX[tag] for tag in ("ADP", "SCONJ", "CCONJ", "PART")]


class Templates:
    """Conjunctions of attributes, each of which gives an arc one feature.

    Those that name an attribute of a layer count only for words that have the layer.
    """

    def __init__(self, templates: Sequence[str]) -> None:
        def multipliers(names: Sequence[str]) -> Hashes:
            rows = [[_odd(t, name) * (name in t.split()) for t in templates] for name in names]
            return np.array(rows, np.uint32)

        self._offsets = np.array([_odd(template, "") for template in templates], np.uint32)
        self._dependent, self._head = (multipliers([f"{r}.{n}" for n in _WORD]) for r in "dh")
        self._pair = multipliers(_PAIR)
        self._reads = np.vstack([self._dependent | self._head, self._pair]) > 0

    def __call__(self, parse: "FirstParse", heads: Ints) -> Hashes:
        """`[sentence, word, candidate, template]`, for `heads` `[sentence, word, candidate]`."""
        used = ~self._reads[parse.lacks].any(0)
        keys = parse.pairs(heads) @ self._pair[:, used]
        keys += (parse.words[:, 1:] @ self._dependent[:, used] + self._offsets[used])[:, :, None]
        keys += (parse.words @ self._head[:, used])[np.arange(len(heads))[:, None, None], heads]
        return keys >> np.uint32(32 - BITS)


class FirstParse:
    """A batch, and a parser's likeliest head and label for each word, which need be no tree."""

    def __init__(self, batch: Batch, heads: Ints, labels: Ints) -> None:
        words, tags, shape = batch.words, batch.tags, batch.tags.shape
        forms = [words.forms[at] for at in batch.positions.ravel().tolist()]
        spelt = np.array(list(map(_spellings, forms))).reshape(*shape, -1)
        cells = [words.feat_cells[row] for row in words.feats[batch.positions].ravel().tolist()]
        edged = np.pad(tags, [(0, 0), (2, 2)], constant_values=len(TAGS))
        around = np.pad(spelt[..., 0], [(0, 0), (1, 1)])
        # The function word that depends on a word, such as its adposition.
        marker = np.zeros((len(tags), batch.length + 1), np.int64)
        at = np.isin(tags, _FUNCTION_TAGS).nonzero()
        np.maximum.at(marker, (at[0], heads[at]), spelt[*at, 0])
        place = np.arange(batch.length)
        attributes: Mapping[str, Ints] = {
            **dict(zip(_SPELLINGS, np.moveaxis(spelt, 2, 0), strict=True)),
            "feats": np.reshape(list(map(crc32, map(str.encode, cells))), shape),
            **_of_layers(batch),
            "tag": tags,
            "before": edged[:, 1:-3],
            "after": edged[:, 3:-1],
            "before2": edged[:, :-4],
            "after2": edged[:, 4:],
            "previous": around[:, :-2],
            "next": around[:, 2:],
            "label": labels,
            "marker": marker[:, 1:],
            "place": (place == 0) + 2 * (place == batch.length - 1),
        }
        # `[sentence, head, attribute]`. The root's are 0.
        self.words = np.zeros((len(tags), batch.length + 1, len(_WORD)), np.uint32)
        for column, name in enumerate(_WORD):
            self.words[:, 1:, column] = attributes.get(name, 0) + 1
        # Which attributes, of words and then of pairs, belong to layers that these words lack.
        lacked = {*_OF_LAYERS, "projection"} - attributes.keys()
        self.lacks = np.array([name in lacked for name in (*_WORD, *_PAIR)])
        self._projected = [attributes.get(name, 0) for name in ("projected head", "projection")]
        self._heads = np.pad(heads, [(0, 0), (1, 0)], constant_values=-1)
        self._tags = edged[:, 1:-2]
        self._seen = np.eye(len(TAGS) + 1, dtype=np.int16)[self._tags].cumsum(1, np.int16)

    def pairs(self, heads: Ints) -> Hashes:
        """`[sentence, word, candidate, attribute]`."""
        row, word = np.arange(len(heads))[:, None, None], np.arange(1, heads.shape[1] + 1)[:, None]
        low, high = np.minimum(word, heads), np.maximum(word, heads) - 1
        side = np.sign(heads - word) * (heads > 0)

        def between(tag: Ints | int) -> Ints:
            """How many words with the tag the arc passes, up to 2."""
            count: Ints = self._seen[row, high, tag] - self._seen[row, low, tag]
            return np.minimum(count, 2)

        first, above = self._heads[row, word], self._heads[row, heads]
        kinds = [heads == first, above == word, above == first, heads == self._heads[row, first]]
        ending = self.words[..., _WORD.index("end1")]
        projected, trust = (np.asarray(each)[..., None] for each in self._projected)
        found: Mapping[str, Ints] = {
            "side": side,
            "distance": side * _DISTANCES.searchsorted(high - low + 1, "right"),
            "kin": np.select(kinds, [1, 2, 3, 4]),
            "rivals": between(self._tags[row, heads]),
            "alike": between(self._tags[row, word]),
            "marks": between(TAG_INDEX["PUNCT"]),
            "verbs": between(TAG_INDEX["VERB"]),
            "rhymes": ending[row, word] == ending[row, heads],
            "projection": trust * (heads == projected),
        }
        return np.stack([found[name] for name in _PAIR], -1).astype(np.uint32)


@lru_cache(maxsize=20_000)
def _spellings(form: str) -> tuple[int, ...]:
    word = normalize(form)
    parts = word, word[-1:], word[-2:], word[-3:], word[:2]
    return tuple(crc32(part.encode("utf-8", "replace")) for part in parts)


def _of_layers(batch: Batch) -> dict[str, Ints]:
    words, at = batch.words, batch.positions
    found: dict[str, Ints] = {}
    if words.has([Glosses]):
        cells = words.layer(Glosses).cells[at.ravel()]
        parts = np.array([_gloss_parts(gloss_of(cell)) for cell in cells]).T
        found |= dict(zip(_GLOSS, parts.reshape(-1, *at.shape), strict=True))
    if words.has([OwnLabels]):
        hashes = words.layer(OwnLabels).take(at.ravel()).hashes()
        found["own"] = hashes.reshape(at.shape).astype(np.int64)
    if words.has([ProjectedTree]):
        tree = words.layer(ProjectedTree).take(at.ravel())
        (heads, of_heads), (labels, of_labels) = tree.likeliest_heads(), tree.likeliest_labels()
        projected = {
            "projected": (labels + 1) * (of_labels > _TRUSTS[0]),
            "projected head": heads,
            "projection": _TRUSTS.searchsorted(of_heads),
        }
        found |= {name: values.reshape(at.shape) for name, values in projected.items()}
    return found


@lru_cache(maxsize=20_000)
def _gloss_parts(gloss: str) -> tuple[int, ...]:
    stems, abbreviations = split_gloss(gloss)
    parts = stems[:1], abbreviations, abbreviations[-1:]
    return tuple(crc32(ascii(part).encode()) for part in parts)


def _odd(template: str, name: str) -> int:
    return int.from_bytes(sha256(f"{template}/{name}".encode()).digest()[:4]) | 1


ARC_TEMPLATES = Templates((
    "kin", "distance", "d.tag kin side", "d.label kin side", "d.label h.label kin side",
    "d.tag h.tag", "d.tag h.tag side", "d.tag h.tag distance", "d.tag distance", "h.tag distance",
    "d.tag h.tag side rivals", "d.tag h.tag side alike", "d.tag side marks", "d.tag side verbs",
    "d.tag h.tag side kin", "d.tag h.label side", "d.label h.tag side", "d.tag h.tag rhymes",
    "d.word side", "d.word distance", "d.word h.tag side", "d.word kin", "d.word h.label",
    "h.word", "h.word distance", "h.word d.tag side", "d.word h.word side",
    "d.end2 h.tag side", "h.end2 d.tag side", "d.end1 d.tag h.tag side", "h.end1 d.tag h.tag side",
    "d.end3 h.tag side", "d.start2 h.tag side", "h.start2 d.tag side",
    "d.tag d.before h.tag side", "d.tag d.after h.tag side",
    "d.tag h.tag h.before side", "d.tag h.tag h.after side",
    "d.marker h.tag side", "h.marker d.tag side", "d.feats h.tag side", "h.feats d.tag side",
    "d.tag d.place h.label",
    # These stand in for tags that are guessed wrongly.
    "d.next distance", "d.previous distance", "h.next d.tag side", "h.previous d.tag side",
    "d.tag d.after d.after2 distance", "d.tag d.before d.before2 distance",
    "d.tag d.before d.after distance",
    "d.tag h.tag d.after h.before side", "d.tag h.tag d.before h.after side",
    "d.end2 distance", "d.end2 kin", "h.end2 side", "h.end3 side", "h.start2 side",
    "d.stem h.tag side", "h.stem d.tag side",
    "d.abbreviations h.tag side", "h.abbreviations d.tag side",
    "d.abbreviation h.tag side", "h.abbreviation d.tag side", "d.abbreviation distance",
    "d.abbreviation h.abbreviation side",
    "d.own h.own side", "d.own distance", "d.own kin",
    "projection kin",
))  # fmt: skip
# Each names the word, its tag or its label, so that a check teaches nothing about unlike words.
LABEL_TEMPLATES = Templates((
    "d.label", "d.tag", "d.tag side", "d.tag h.tag", "d.tag h.tag side", "d.tag distance",
    "d.label h.tag side", "d.label h.label", "d.word", "d.word h.tag side", "h.word d.tag side",
    "d.end1 d.tag", "d.end2 d.tag", "d.end3", "d.start2 d.tag", "h.end2 d.tag", "d.marker d.tag",
    "d.marker d.tag h.tag", "d.feats d.tag", "d.tag d.before", "d.tag d.after",
    "d.stem d.tag", "h.stem d.tag", "d.abbreviations d.tag", "h.abbreviations d.tag",
    "d.abbreviation d.tag", "d.abbreviation d.tag h.tag", "d.abbreviation h.abbreviation d.tag",
    "d.own d.tag", "d.tag h.own", "d.own d.tag h.own side",
    "d.projected d.label",
))  # fmt: skip
