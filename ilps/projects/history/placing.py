"""Finding the place of sentences that come back, whatever has become of their neighbours."""

from collections.abc import Sequence
from dataclasses import replace

from ilps.projects.history.changesets import Step, removals
from ilps.projects.storage.database import Project
from ilps.projects.storage.naming import unique_names


def place_again(project: Project, steps: Sequence[Step]) -> None:
    """Set `before` of each step from its former neighbours, so that every text stays together."""
    if not steps:
        return
    rows = project.db.execute("SELECT id, text, sources FROM sentences ORDER BY number").fetchall()
    places = {row["id"]: at for at, row in enumerate(rows)}
    # A sentence that was split or merged ends with the last that has any of its words.
    ends = {source: at for at, row in enumerate(rows) for source in row["sources"].split()}
    texts: dict[str, list[int]] = {}
    for at, row in enumerate(rows):
        texts.setdefault(row["text"], []).append(at)
    removed = {record.id: step.after for step in removals(project) for record in step.old}
    for step in steps:
        if step.is_whole_text and step.new[0].text in texts:
            (name,) = unique_names([step.new[0].text], texts.__contains__)
            step.new = [replace(record, text=name) for record in step.new]
        after, seen = step.after, set()
        while after in removed and after not in places and after not in seen:
            seen.add(after)
            after = removed[after]
        if step.before in places:
            at = places[step.before]
        else:
            at = 0 if after is None else 1 + ends.get(after, places.get(after, len(rows) - 1))
        if own := texts.get(step.new[0].text):
            at = min(max(at, own[0]), own[-1] + 1)
        elif at:
            at = texts[rows[at - 1]["text"]][-1] + 1
        step.after, step.before = None, rows[at]["id"] if at < len(rows) else None
