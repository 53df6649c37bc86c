"""What a profile keeps of its text's translations."""

from collections.abc import Sequence
from dataclasses import replace

from ilps.corpus import Sentence, Warnings
from ilps.corpus.sentence import join_comments, split_comment
from ilps.corpus.translations import translations_in
from ilps.corpus.window import Window
from ilps.features import Words
from ilps.layers.translation import Translations
from ilps.pipeline.engine import Engine
from ilps.pipeline.options import InputOptions, ParseOptions
from ilps.pipeline.samples import sample
from ilps.translations.choosing import in_language
from ilps.translations.tag_features import tag_features

_ALIGNED_WORDS = 12_000


def count_alignments(engine: Engine, sentences: Sequence[Sentence], warnings: Warnings) -> bytes:
    """The packed counts, or nothing if no translation can be used."""
    translated = [sentence for sentence in sentences if len(sentence) and sentence.translation]
    if not (chosen := sample(translated, _ALIGNED_WORDS)):
        return b""
    run, words = engine.run(ParseOptions(), warnings), Words.encode(chosen, glosses=True)
    if not (aligner := engine.layer(Translations).align(run, Window(chosen), words, {})):
        return b""
    tag_features(aligner)  # it counts the tags that are projected onto each word
    return aligner.counts.pack()


def with_chosen_translation(sentence: Sentence, options: InputOptions) -> Sentence:
    """With only the one that the options ask for, since a profile does not keep its options."""
    if options.translations and not options.translation_lang:
        return sentence
    found = translations_in(sentence.comments)
    keys = {each.key for each in found}
    lines = [line for line in sentence.comment_lines if split_comment(line)[0] not in keys]
    if options.translations:
        chosen = in_language(found, options.translation_lang)[:1]
        lines += [f"# text_{each.lang} = {each.text}" for each in chosen]
    return replace(sentence, comments=join_comments(lines))
