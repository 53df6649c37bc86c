"""Taking back a released file, in which only a person's corrections count.

A release renames glosses, adds times, and rewrites ids and links. None of that is a correction.
"""

from collections.abc import Sequence

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import without_guesses
from ilps.corpus.cells import cell_of, items_of, misc_value
from ilps.corpus.columns import optional
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.drafts import is_marked
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import join_comments
from ilps.projects.exchange.incoming import Incoming
from ilps.projects.exchange.matching import Match
from ilps.projects.exchange.own_guesses import origins_beside
from ilps.projects.release.privacy import Privacy, speakers_of
from ilps.projects.release.sentences import GLOSS_KEYS, public_sentences
from ilps.projects.release.stored import checksum_of, past_sentences, stored_details
from ilps.projects.storage.database import Project
from ilps.projects.storage.values import extra_values

_OWN_KEYS = {public: own for own, public in GLOSS_KEYS.items()}


def released_checksums(project: Project) -> set[str]:
    return {entry.checksum for release in past_sentences(project) for entry in release}


def is_as_released(each: Incoming, checksums: set[str]) -> bool:
    return bool(checksums) and checksum_of(to_conllu(each.source)) in checksums


def trace_released(project: Project, known: Sequence[Match]) -> list[Match]:
    """The matches that come from a release. It undoes what the release changed in them."""
    labels = {(e.id, e.sent_id) for release in past_sentences(project) for e in release}
    released = [
        found
        for found in known
        if not any(is_marked(each.source) or BLANK in each.source.heads for each in found.theirs)
        and any((own.id, t.record.sent_id) in labels for own in found.ours for t in found.theirs)
    ]
    if not released:
        return []
    checksums = released_checksums(project)
    privacy = Privacy(details := stored_details(project), speakers_of(project))
    for found in released:
        ours = [record.sentence for record in found.ours]
        public = list(public_sentences(ours, details, privacy, Warnings()))
        for each in found.theirs:
            if is_as_released(each, checksums):
                # Nobody has touched it, so it is an ancestor of whatever the project has now.
                each.record.versions = found.ours[0].versions
            sentence = _without_additions(each.record.sentence, ours, public)
            if (own := found.counterpart) and len(own) == len(sentence):
                origins = {c.name: origins_beside(sentence, own, c.name) for c in optional()}
                sentence = without_guesses(sentence.with_columns({}, origins))
                if extra_values(sentence) == extra_values(public[0]):
                    sentence.extras = own.extras
            each.record.sentence = sentence
    return released


def _without_additions(
    theirs: Sentence, ours: Sequence[Sentence], public: Sequence[Sentence]
) -> Sentence:
    own = _contents(ours)
    added = {each for each in _contents(public) - own if each.startswith(("#", "Align"))}
    had_mgloss = any(item.startswith("MGloss=") for item in own)

    def misc(cell: str) -> str:
        keys = _OWN_KEYS if misc_value(cell, "MGloss") and not had_mgloss else {}
        items = (item.partition("=") for item in items_of(cell) if item not in added)
        return cell_of(keys.get(key, key) + equals + value for key, equals, value in items)

    sentence = theirs.with_columns({"MISC": list(map(misc, theirs.column("MISC")))})
    sentence.comments = join_comments(line for line in theirs.comment_lines if line not in added)
    return sentence


def _contents(sentences: Sequence[Sentence]) -> set[str]:
    """Their comments, and their items of MISC."""
    cells = (cell for each in sentences for cell in each.column("MISC"))
    lines = (line for each in sentences for line in each.comment_lines)
    return {*lines, *(item for cell in cells for item in items_of(cell))}
