"""The annotator's way through a project's lexicon."""

from collections import Counter, defaultdict

import httpx

from ilps.features.spelling import normalize
from tests.support.projects import settled

_AT_ONCE = 100  # entries between waits for learning
# A word gets each tag that so many of its uses have, and a lemma or FEATS that so many have.
_TAG_SHARE, _CELL_SHARE = 0.1, 0.95
_IN_FULL = 100  # of the words after these, only the tags are confirmed


def read_through(client: httpx.Client, path: str, trees: list[list[dict]], count: int) -> int:
    """Makes entries for the commonest words, as one who knows the language. Gives the edits."""
    uses, edits = defaultdict(list), 0
    for word in (word for tree in trees for word in tree):
        uses[normalize(word["form"])].append(word)
    for offset in range(0, count, _AT_ONCE):
        query = {"offset": offset, "limit": min(_AT_ONCE, count - offset), "uses": 0}
        listed = client.get(f"{path}/lexicon", params=query).json()["entries"]
        entries = [entry_for(shown, uses[normalize(shown["form"])]) for shown in listed]
        if offset >= _IN_FULL:
            entries = [{"form": each["form"], "upos": each["upos"]} for each in entries]
        edits += sum(map(edits_to, listed, entries))
        client.put(f"{path}/lexicon", json={"entries": entries}).raise_for_status()
        settled(client, path)
    return edits


def entry_for(shown: dict, uses: list[dict]) -> dict:
    """A lemma or FEATS that varies is left open."""
    tags = Counter(use["upos"] for use in uses).most_common()
    common = [tag for tag, count in tags if count >= _TAG_SHARE * len(uses)]
    entry = {"form": shown["form"], "upos": common or [tags[0][0]]}
    for member in {"lemma", "feats"}.intersection(shown["guessed"]):
        if cells := Counter(use[member] for use in uses if member in use):
            ((cell, count),) = cells.most_common(1)
            entry[member] = cell if count >= _CELL_SHARE * cells.total() else None
    return entry


def edits_to(shown: dict, entry: dict) -> int:
    """Each tag that is chosen, and each lemma or FEATS that is changed or left open."""
    others = sum(entry[member] != shown[member] for member in entry.keys() & {"lemma", "feats"})
    return len(set(entry["upos"]) - {shown["upos"]}) + others
