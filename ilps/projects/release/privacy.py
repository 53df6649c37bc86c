"""Which comments and MISC keys go out. Any tier may hold something private, so few do."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from ilps.corpus.characters import nfc
from ilps.corpus.notes import FLAG
from ilps.corpus.translations import names_translation
from ilps.projects.database import Project
from ilps.projects.release.details import Details

_COMMENTS = re.compile("newpar( id)?|text|translit|parallel_id|genre|sound_url")
_MISC = re.compile(
    "Spaces?(After|Before)|(M|Word)?Gloss|MSeg|MPos|MLemma|MFeats|AnalysisStatus|L?Translit|"
    "(Orig)?Lang|LId|LDeriv|Correct[A-Z][A-Za-z]*|Align(Begin|End)|Subject"
)
_SPEAKER = re.compile(r"(?i)(merged_)*speaker.*")
_SPEAKER_NAME = re.compile(r"(?im)^#[ \t]*(?:merged_)*speaker(?:[_ ](?:id|name))?[ \t]*=(.*)")
_NOTE = re.compile(r"(?i)(.*[-_@])?(notes?|nt|comments?|cmt)([-_@].*)?")
# The marks of ilps and of other editors, and what a release writes in its own way.
_NEVER = re.compile(
    rf"ilps_.*|{FLAG}|(?i:confidence)|highlight deprels|xpos|user_id|timestamp|global\.columns|"
    "sent_id|newdoc.*|start|end|gloss_lang|orig_parallel_id|Surprisal|WordPos"
)
_MARKERS = "marker_after_word"  # each has its word's number too
_ANONYMOUS = "speaker"


class Privacy:
    """Counts what it holds back: `comments`, and items of `misc`."""

    def __init__(self, details: Details, speakers: Iterable[str]) -> None:
        self._details, self._included = details, details.included
        self._names = _name_pattern([details.hide or "", *(() if details.speakers else speakers)])
        self.comments, self.misc = Counter[str](), Counter[str]()

    def comment_key(self, key: str) -> str | None:
        """The key under which the comment goes out, if it does."""
        is_public = _COMMENTS.fullmatch(key) or names_translation(key)
        return key if is_public else self._if_chosen(key, self.comments)

    def misc_key(self, key: str) -> str | None:
        return key if _MISC.fullmatch(key) else self._if_chosen(key, self.misc)

    def _if_chosen(self, key: str, withheld: Counter[str]) -> str | None:
        if _NEVER.fullmatch(key):
            return None
        is_chosen: bool | None = "*" in self._included
        if _SPEAKER.fullmatch(key):
            is_chosen = self._details.speakers
        elif _NOTE.fullmatch(key):
            is_chosen = self._details.notes
        name = _MARKERS if key.startswith(_MARKERS) else key
        if is_chosen or name in self._included:
            return self.masked(key)
        withheld[name] += 1
        return None

    def masked(self, label: str) -> str:
        """Without speakers' names, which files, references and tiers are often named after."""
        return self._names.sub(_ANONYMOUS, nfc(label))


def speakers_of(project: Project) -> set[str]:
    """Of drafts too, since a text may be named after anyone who speaks in it."""
    sql = "SELECT json_extract(record, '$.conllu') FROM sentences WHERE record LIKE '%speaker%'"
    blocks = (block for (block,) in project.db.execute(sql))
    return {name.strip() for block in blocks for name in _SPEAKER_NAME.findall(block)}


def _name_pattern(speakers: Iterable[str]) -> re.Pattern[str]:
    """Each part of a name that has two characters or more, and a letter among them."""
    parts = {part for name in speakers for part in re.findall(r"[^\s_.,;/()@-]{2,}", nfc(name))}
    # Files are often named without accents.
    parts |= {re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", p)) for p in parts}
    names = [p for p in parts if any(map(str.isalpha, p)) and p.lower() != _ANONYMOUS]
    # A short one, such as a pair of initials, is no name inside a longer word.
    patterns = [
        re.escape(name) if len(name) > 3 else rf"(?<![^\W\d_]){re.escape(name)}(?![^\W\d_])"
        for name in sorted(names, key=lambda name: (-len(name), name))
    ]
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
