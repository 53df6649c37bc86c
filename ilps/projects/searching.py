"""Searching a project's sentences, with their guesses as they stand."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ilps.errors import OptionError
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import unpack_sentence
from ilps.search.graph import Graph
from ilps.search.grouping import parse_grouping
from ilps.search.matcher import Matcher
from ilps.search.parsing import parse_pattern
from ilps.search.pattern import Nodes


@dataclass(frozen=True)
class Query:
    """A pattern, perhaps limited to one `status` and to the matches whose `group` has a `value`."""

    pattern: str
    status: str | None = None
    group: str | None = None
    value: str | None = None


class Found(NamedTuple):
    """A sentence, and its matches."""

    number: int
    id: str
    version: str
    status: str
    graph: Graph
    matches: list[Nodes]

    def match_id(self, words: Nodes) -> str:
        """A match's id. It goes stale when a person edits the sentence, but not at redrafting."""
        return f"{self.id}.{self.version}.{'-'.join(map(str, words))}"


def sentence_of(match_id: str) -> str:
    return match_id.partition(".")[0]


class Search:
    """One search. Going through its sentences counts all `groups`, whatever the query's `value`."""

    def __init__(self, query: Query, check: Callable[[], None] = lambda: None) -> None:
        if query.value is not None and query.group is None:
            raise OptionError("A value needs its key.", "Name that with $group.")
        self.query, self.pattern, self.check = query, parse_pattern(query.pattern), check
        self.groups = Counter[str]()
        self._grouping = None if query.group is None else parse_grouping(self.pattern, query.group)

    def sentences(self, project: Project, ids: Collection[str] | None = None) -> Iterator[Found]:
        """The sentences with a match, as they all stood at one moment. It holds no lock."""
        matcher, wanted = Matcher(self.pattern, self.check), self.query.value
        among = "?2 IS NULL" if ids is None else "id IN (SELECT value FROM json_each(?2))"
        rows = project.db.execute(
            "SELECT number, id, version, status, record FROM sentences "
            f"WHERE status = coalesce(?1, status) AND {among} ORDER BY number",
            (self.query.status, None if ids is None else json.dumps(list(ids))),
        )
        for number, id, version, status, packed in rows.fetchall():
            matches = matcher.matches(graph := Graph(unpack_sentence(packed)))
            if self._grouping and matches:
                values = {words: self._grouping(graph, words) for words in matches}
                self.groups.update(values.values())
                matches = [words for words in matches if wanted in (None, values[words])]
            if matches:
                yield Found(number, id, version, status, graph, matches)
