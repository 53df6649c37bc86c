"""Turn the tags that people write into UPOS."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice

from ilps.corpus.cells import misc_item, with_item
from ilps.corpus.inventory import BLANK, TAGS, UPOS
from ilps.corpus.sentence import Sentence
from ilps.corpus.warnings import Warnings, counted, quoted
from ilps.errors import InputError
from ilps.reading.tables.rows import END_TAGS
from ilps.reading.tagsets.usual_labels import usual_upos

_MAPPED = "Mapped tags to UPOS, keeping the originals in XPOS or MISC"
_MAX_LISTED = 20
_MAX_MAPPED = 500


class Tagset:
    """UPOS in any letter case, the `CONJ` of UD 1, and a user's own tags."""

    def __init__(self, tag_map: Mapping[str, str] | None) -> None:
        self._map = {name.strip(): tag.strip().upper() for name, tag in (tag_map or {}).items()}
        self._clean = frozenset(TAGS) - {name for name, tag in self._map.items() if name != tag}
        # Letter case is ignored, unless the map tells tags apart by it.
        folded = Counter(map(str.casefold, self._map)) if self._map else {}
        self._folded = {
            name.casefold(): tag for name, tag in self._map.items() if folded[name.casefold()] == 1
        }

    def upos(self, tag: str) -> str | None:
        return self._resolve(tag)[0]

    def knows(self, tag: str) -> bool:
        """Whether `tag` is a tag, and not a blank or an unknown word."""
        return self.upos(tag) not in (None, BLANK) or tag in self._map

    def is_clean(self, tags: Iterable[str]) -> bool:
        """Whether these need no repair."""
        return self._clean.issuperset(tags)

    def mapped(self, tag: str) -> str | None:
        """The UPOS that the tag map gives `tag`, if it has the tag."""
        return self._map.get(tag) or self._folded.get(tag.casefold())

    def is_in_word(self, form: str) -> bool:
        """Whether a word holds a tag, as one does that lacks a space after it."""
        if re.search(rf"\w/(?:{'|'.join(UPOS)})|\w_(?:{'|'.join(UPOS)})\W", form):
            return True
        return any(tag in self._map for tag in re.findall(r"(?<=.)/(\w++)(?=[^\w/])", form))

    def repair(self, sentence: Sentence, warnings: Warnings) -> list[int]:
        """Rewrite the tags as UPOS. If some are unknown, give their indices and change nothing."""
        if self.is_clean(sentence.tags):
            return []
        resolved = [self._resolve(tag) for tag in sentence.tags]
        # The map may be for XPOS, and not for the UPOS column.
        for index, fine in enumerate(sentence.column("XPOS") if self._map else ()):
            if resolved[index][0] is None and fine != BLANK:
                resolved[index] = self.mapped(fine), _MAPPED
        if unknown := [index for index, (tag, _) in enumerate(resolved) if tag is None]:
            return unknown
        xpos, misc = list(sentence.column("XPOS")), list(sentence.column("MISC"))
        repairs: dict[str, list[int]] = {}
        for index, (old, (new, repair)) in enumerate(zip(sentence.tags, resolved, strict=True)):
            if new == old:
                continue
            repairs.setdefault(repair, []).append(index)
            fits_xpos = "XPOS" in sentence.columns and len(old.split()) == 1
            if repair == _MAPPED and fits_xpos and xpos[index] in (BLANK, old):
                xpos[index] = old
            elif repair == _MAPPED:
                misc[index] = with_item(misc[index], misc_item("OrigTag", old))
        for repair, words in repairs.items():
            warnings.count(repair, "word", sentence.word_line(words[0]), len(words))
        kept = {n: cells for n, cells in (("XPOS", xpos), ("MISC", misc)) if n in sentence.columns}
        sentence.other_columns = {**sentence.other_columns, **kept}
        sentence.tags = [tag or BLANK for tag, _ in resolved]
        return []

    def _resolve(self, tag: str) -> tuple[str | None, str]:
        tag = tag.strip()
        if tag in self._map:
            return self._map[tag], _MAPPED
        if tag in TAGS or not tag:
            return tag or BLANK, "Removed spaces around tags"
        if tag.casefold() in self._folded:
            return self._folded[tag.casefold()], _MAPPED
        if tag.upper() == "CONJ":
            return "CCONJ", "Read the old tag CONJ as CCONJ"
        return tag.upper() if tag.upper() in TAGS else None, "Read lower-case tags as upper case"


def split_pair(token: str, tagset: Tagset) -> tuple[str, str]:
    """The word and tag of `word/TAG` or `word_TAG`. The word may itself hold slashes."""
    form, _, tag = token.rpartition("_")
    if form and not form.endswith("/") and tagset.knows(tag) and not tag.islower():
        return form, tag
    form, slash, tag = token.rpartition("/")
    if not slash or token == "/":
        return token, BLANK
    return form or BLANK, tag or BLANK


def unknown_tags(counts: Counter[str], tag_map: Mapping[str, str] | None = None) -> InputError:
    """The error for tags that are neither UPOS nor in the tag map."""
    common = counts.most_common(_MAX_LISTED)
    listed = ", ".join(f"{quoted(tag)} ({counted(count, 'word')})" for tag, count in common)
    if len(counts) > len(common):
        listed += f" and {len(counts) - len(common):,} more"
    message = f"unknown tag{'s' if len(counts) > 1 else ''} {listed}."
    if nearest := [f"{new} for {quoted(tag)}" for tag, _ in common[:5] if (new := _nearest(tag))]:
        message += f" Nearest: {', '.join(nearest)}."
    offer = suggested_map([tag for tag, _ in counts.most_common(_MAX_MAPPED)], tag_map)
    return InputError(message, f"The UPOS tags are {', '.join(UPOS)}. {offer}")


def _nearest(tag: str) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(tag[:40].upper(), UPOS, n=1, cutoff=0.7)), None)


def suggested_map(tags: Iterable[str], tag_map: Mapping[str, str] | None) -> str:
    """A remedy that ends with a tag map: the one given, and the likeliest UPOS of further tags."""
    pairs = dict(tag_map or {})
    for tag in islice(dict.fromkeys(tag.strip() for tag in tags if len(tag) <= 100), _MAX_MAPPED):
        pairs[tag] = "PUNCT" if tag in END_TAGS else likeliest_upos(tag)
    if all(re.fullmatch(r"\w[\w.$-]*( [a-z]+)*", tag) for tag in pairs):
        text = "\n".join(f"{tag} {upos}" for tag, upos in pairs.items())
    else:  # In plain lines, such a tag could be taken for a separator or a comment.
        text = json.dumps(pairs, ensure_ascii=not "".join(pairs).isprintable())
    # In a remedy, a single $ starts the name of an option.
    return f"Save this map, correct it, and give it as $tag_map:\n{text.replace('$', '$$')}"


def likeliest_upos(tag: str) -> str:
    return usual_upos(tag) or _nearest(tag) or ("X" if any(map(str.isalnum, tag)) else "PUNCT")
