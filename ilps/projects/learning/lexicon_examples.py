"""What the models learn from a lexicon, so that the words which it lacks gain too."""

from collections.abc import Iterable

from ilps.corpus import Sentence
from ilps.features.spelling import normalize
from ilps.morphology.examples import Example, Word, examples_of
from ilps.projects.storage.entries import Key, Lexicon
from ilps.tagging.word_lists import entry


def word_list(lexicon: Lexicon) -> dict[str, list[str]]:
    return {
        entry(form, gloss): list(values["upos"])
        for form, gloss, values in lexicon.entries.values()
        if "upos" in values
    }


def listed_examples(lexicon: Lexicon, sentences: Iterable[Sentence]) -> list[Example]:
    """Examples of lemmas and FEATS, with the morphemes and context of a use in `sentences`."""
    keys = [key for key in lexicon.entries if lexicon.values(key).keys() - {"upos"}]
    uses: dict[Key, Example] = {}
    for use in examples_of(map(lexicon.applied, sentences)) if keys else ():
        form = normalize(use.word.form)
        uses.setdefault((form, use.word.gloss), use)
        uses.setdefault((form, ""), use)
    examples = []
    for key in keys:
        values, (form, gloss, _) = lexicon.values(key), lexicon.entries[key]
        use = uses.get(key) or Example(Word(form, "X", gloss))
        lemma, feats = ("".join(values.get(member, ())) or None for member in ("lemma", "feats"))
        for tag in values.get("upos", [use.word.tag]):
            examples.append(use._replace(word=use.word._replace(tag=tag), lemma=lemma, feats=feats))
    return examples
