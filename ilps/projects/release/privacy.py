"""Which comments and MISC keys go out. Any tier may hold something private, so few do."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from ilps.corpus.characters import nfc
from ilps.corpus.notes import FLAG
from ilps.corpus.translations import names_translation
from ilps.projects.release.details import Details
from ilps.projects.storage.database import Project

_COMMENTS = re.compile("newpar( id)?|text|translit|parallel_id|genre|sound_url")
_MISC = re.compile(
    "Spaces?(After|Before)|(M|Word)?Gloss|MSeg|MPos|MLemma|MFeats|AnalysisStatus|L?Translit|"
    "(Orig)?Lang|LId|LDeriv|Correct[A-Z][A-Za-z]*|Align(Begin|End)|Subject"
)
_PERSON = r"(?:merged_)*(?:speaker|spkr?|participant|informant|consultant|narrator|who\b)"
_SPEAKER = re.compile(rf"(?i){_PERSON}.*")
# In a comment or in MISC.
_SPEAKER_NAME = re.compile(rf"(?i)[#\t|] *{_PERSON}s?(?:[-_ ]?(?:id|name|code))? *=([^|\n]*)")
_LABEL = re.compile(r"(?i)(?!parallel_id)(.*[_ ])?(id|ref|media|file|filename|title)([-_].*)?")
_NOTE = re.compile(r"(?i)(.*[-_@])?(notes?|nt|comments?|cmt)([-_@].*)?")
# The marks of ilps and of other editors, and what a release writes in its own way.
_NEVER = re.compile(
    rf"(merged_)*(ilps_.*|{FLAG}|(?i:confidence)|highlight deprels|xpos|user_id|timestamp|"
    r"global\.columns|sent_id|new(doc|par).*|start|end|gloss_lang|(orig_)?parallel_id|Surprisal|"
    "WordPos)"
)
_MARKERS = "marker_after_word"  # each has its word's number too
_ANONYMOUS = "speaker"
_ACCENTS = "[\u0300-\u036f]*"


class Privacy:
    """Decides what goes out, and counts the `comments` and items of `misc` that it holds back."""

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

    def comment_value(self, key: str, value: str) -> str:
        """A comment's value, masked if it is a label. In prose, names cannot be told from words."""
        is_label = _LABEL.fullmatch(key) and not (_SPEAKER.fullmatch(key) or names_translation(key))
        return self.masked(value) if is_label else value

    def masked(self, label: str) -> str:
        """The label without speakers' names, which files and tiers are often named after."""
        return nfc(self._names.sub(_anonymous, unicodedata.normalize("NFD", label)))


def speakers_of(project: Project) -> set[str]:
    """All speakers, also of drafts and removed sentences, since a text may be named after any."""
    sql = (
        "SELECT json_extract(record, '$.conllu') FROM "
        "(SELECT record FROM sentences UNION ALL SELECT record FROM versions WHERE side = 'old')"
    )
    blocks = (block for (block,) in project.db.execute(sql))
    return {name.strip() for block in blocks for name in _SPEAKER_NAME.findall(block)}


def _name_pattern(speakers: Iterable[str]) -> re.Pattern[str]:
    """A pattern for each part of a name that has two characters or more, with a letter among them.

    It is for decomposed text, and ignores accents, since files are often named without them.
    """
    plain = (re.sub(_ACCENTS, "", unicodedata.normalize("NFD", name)) for name in speakers)
    parts = {part for name in plain for part in re.findall(r"[^\s_.,;/()@-]{2,}", name)}
    names = [p for p in parts if any(map(str.isalpha, p)) and p.lower() != _ANONYMOUS]
    patterns = [
        "".join(re.escape(letter) + _ACCENTS for letter in name)
        for name in sorted(names, key=lambda name: (-len(name), name))
    ]
    return re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)


def _anonymous(found: re.Match[str]) -> str:
    """A name's replacement. A short one stays within a word: `Ana` in `banana`, not `AnaStory`."""
    label, name = found.string, nfc(found[0])
    before, after = nfc(label[: found.start()])[-1:], label[found.end() :][:1]
    goes_back = before.isupper() or (before.islower() and name[0].islower())
    goes_on = after.islower() if name[-1].islower() else after.isupper()
    return found[0] if len(name) <= 3 and (goes_back or goes_on) else _ANONYMOUS
