"""A lexicon's entries, the uses of words in sentences, and applying entries to guesses."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.annotation import with_guesses
from ilps.corpus.cells import gloss_of
from ilps.corpus.inventory import BLANK, TAG_INDEX
from ilps.features import Floats
from ilps.features.spelling import normalize

# An entry's members, and the columns that they set.
MEMBERS = {"upos": "UPOS", "lemma": "LEMMA", "feats": "FEATS"}

# A form in any letter case, and a gloss or "".
Key = tuple[str, str]
# The values that an entry allows, by member. Only `upos` may have several.
Values = Mapping[str, Sequence[str]]


class Entry(NamedTuple):
    """What a person has said of a word. With no gloss, it holds whatever a use's gloss is."""

    form: str
    gloss: str
    values: Values

    @property
    def key(self) -> Key:
        return normalize(self.form), self.gloss


class Use(NamedTuple):
    """A word in a sentence. `guessed` names the members that are guesses, with spaces between."""

    folded: str
    gloss: str
    form: str
    upos: str
    lemma: str
    feats: str
    guessed: str
    label: str  # XPOS
    is_own_label: str  # or else ""

    @property
    def key(self) -> Key:
        return self.folded, self.gloss

    def differences(self, values: Values, *, guessed: bool) -> list[str]:
        """The members whose values an entry rules out, among the guessed ones or the others."""
        return [
            member
            for member, allowed in values.items()
            if (member in self.guessed) == guessed and getattr(self, member) not in allowed
        ]


def pack_uses(sentence: Sentence) -> str:
    """The sentence's uses, a line each. Equal uses have equal lines, and so are quick to count."""
    guessed = (
        [member * origin.is_guess for origin in sentence.origins(name)]
        for member, name in MEMBERS.items()
    )
    fields = zip(
        map(normalize, sentence.forms),
        map(gloss_of, sentence.column("MISC")),
        sentence.forms,
        *map(sentence.column, MEMBERS.values()),
        map(" ".join, zip(*guessed, strict=True)),
        sentence.column("XPOS"),
        ["own" * sentence.own_labels] * len(sentence),
        strict=True,
    )
    return "\n".join(map("\t".join, fields))


def unpack_use(line: str) -> Use:
    return Use._make(line.split("\t"))


class Lexicon:
    """Some entries of a project, which guesses the named `columns`."""

    def __init__(self, entries: Iterable[Entry] = (), columns: Collection[str] = ()) -> None:
        self.entries = {entry.key: entry for entry in entries}
        self._members = [member for member, name in MEMBERS.items() if name in columns]

    def own_values(self, key: Key) -> Values:
        return self.entries[key].values if key in self.entries else {}

    def values(self, key: Key) -> Values:
        """The values for a form with a gloss: its own entry's, or else those of the form alone."""
        found = {**self.own_values((key[0], "")), **self.own_values(key)}
        return found and {member: found[member] for member in self._members if member in found}

    def of_words(self, sentence: Sentence) -> list[Values]:
        glosses = map(gloss_of, sentence.column("MISC"))
        return list(map(self.values, zip(map(normalize, sentence.forms), glosses, strict=True)))

    def has_choices(self, sentence: Sentence) -> bool:
        """Whether the lexicon allows several tags for a word that has none yet."""
        pairs = zip(sentence.tags, self.of_words(sentence), strict=True)
        return any(tag == BLANK and len(values.get("upos", ())) > 1 for tag, values in pairs)

    def applied(self, sentence: Sentence, probabilities: Floats | None = None) -> Sentence:
        """The sentence with the entries' values in its guessed cells, which remain guesses.

        Of several tags, a word keeps the one that it has, or takes the likeliest by
        `probabilities`, which is `[word, tag]`. Without these a blank stays, and any other tag
        becomes the first.
        """
        if not (self.entries and any(words := self.of_words(sentence))):
            return sentence
        cells = {name: list(sentence.column(name)) for name in MEMBERS.values()}
        for word, values in enumerate(words):
            for member, allowed in values.items():
                column = cells[MEMBERS[member]]
                if column[word] in allowed:
                    continue
                if len(allowed) > 1 and probabilities is not None:
                    chances = probabilities[word].take([TAG_INDEX[tag] for tag in allowed])
                    column[word] = allowed[int(chances.argmax())]
                elif len(allowed) == 1 or column[word] != BLANK:
                    column[word] = allowed[0]
        return with_guesses(sentence, cells)
