"""The annotator's way through a project's lexicon."""

from collections import Counter, defaultdict

import httpx

from ilps.features.spelling import normalize
from tests.support.projects import settled

_AT_ONCE = 100  # entries between waits for learning
_CLEAR = 0.9  # a word is skipped unless this share of its uses have one tag


def read_through(client: httpx.Client, path: str, trees: list[list[dict]], count: int) -> int:
    """Confirms or corrects the commonest words' tags, as one who knows the language.

    Gives the number of corrections. Confirming is no edit, and nor is checking a sentence.
    """
    tags, edits = defaultdict(Counter), 0
    for word in (word for tree in trees for word in tree):
        tags[normalize(word["form"])][word["upos"]] += 1
    for offset in range(0, count, _AT_ONCE):
        query, entries = {"offset": offset, "limit": min(_AT_ONCE, count - offset), "uses": 0}, []
        for shown in client.get(f"{path}/lexicon", params=query).json()["entries"]:
            uses = tags[normalize(shown["form"])]
            ((tag, times),) = uses.most_common(1)
            if times >= _CLEAR * uses.total():
                entries.append({"form": shown["form"], "upos": tag})
                edits += tag != shown["upos"]
        client.put(f"{path}/lexicon", json={"entries": entries}).raise_for_status()
        settled(client, path)
    return edits
