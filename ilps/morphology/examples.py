"""What the models of lemmas and FEATS read: words, each between its neighbours."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ilps.corpus import Sentence
from ilps.corpus.cells import gloss_of
from ilps.features.spelling import normalize
from ilps.morphology.annotated import known_cells
from ilps.morphology.first_drafts import citation_form, morphemes_of, stem


class Word(NamedTuple):
    """A word type. `morphemes` are as in `MSeg`, and `stem` is the citation form if it has one."""

    form: str
    tag: str
    gloss: str = ""
    morphemes: str = ""
    stem: str = ""

    @property
    def key(self) -> str:
        """Words with one key differ at most in their letter case and their analysis."""
        return f"{normalize(self.form)}\t{self.gloss}\t{self.tag}"


NO_WORD = Word("", "")


class Example(NamedTuple):
    """One use of a word, or an entry of a lexicon. None is not known, and FEATS of `_` are none."""

    word: Word
    lemma: str | None = None
    feats: str | None = None
    before: Word = NO_WORD
    after: Word = NO_WORD


def examples_of(sentences: Iterable[Sentence], tags: Sequence[str] | None = None) -> list[Example]:
    """One for each word. Any `tags`, of all the words in a row, replace the sentences' own."""
    examples: list[Example] = []
    new_tags = iter(tags or ())
    for sentence in sentences:
        own = list(islice(new_tags, len(sentence))) if tags else sentence.tags
        words = list(map(_word, sentence.forms, own, sentence.column("MISC")))
        lemmas, feats = known_cells(sentence, "LEMMA"), known_cells(sentence, "FEATS")
        examples += map(Example, words, lemmas, feats, [NO_WORD, *words], [*words[1:], NO_WORD])
    return examples


@lru_cache(maxsize=20_000)
def _word(form: str, tag: str, misc: str) -> Word:
    morphemes = morphemes_of(form, misc)
    return Word(form, tag, gloss_of(misc), morphemes, citation_form(misc) or stem(form, misc))
