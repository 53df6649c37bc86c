"""Translations that come in a file of their own, one on each line."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ilps.corpus.build import comment
from ilps.corpus.sentence import Sentence, join_comments, split_comment
from ilps.corpus.warnings import Warnings, counted
from ilps.errors import InputError
from ilps.reading.options import ReadOptions
from ilps.reading.streams import lines, open_source
from ilps.reading.tables.cells import is_blank

_KEY = "translation"
_REMEDY = "Give $translation_file one translation for each {}, or a blank line where it is missing."


def translation_lines(options: ReadOptions) -> list[str] | None:
    """The lines of the option `translation_file`, if it is set. A blank one is ""."""
    if (source := options.translation_file) is None:
        return None
    if not isinstance(source, Path | bytes | str):
        source = "".join(f"{' '.join(line.split())}\n" for line in source)
    try:
        if isinstance(content := open_source(source, options, Warnings()), bytes):
            remedy = "Save the translations as text, or put them in a column beside the sentences."
            raise InputError("this is a workbook or a zip file.", remedy)
        return ["" if is_blank(line) else line for line in lines(content)]
    except InputError as error:
        raise error.at(str(source) if isinstance(source, Path) else "the translations") from None


def with_translations(
    sentences: Iterable[Sentence],
    translations: Sequence[str],
    warnings: Warnings,
    line_count: int | None = None,
) -> Iterator[Sentence]:
    """They are paired by line if the input has a `line_count`, and else by their order.

    No sentence is given out before all are paired, since a lost line shows only at the end.
    """
    if not (held := list(sentences)):
        return
    places = [at if line_count is None else each.line or 0 for at, each in enumerate(held, 1)]
    paired = _paired(places, translations, line_count, warnings)
    for sentence, translation in zip(held, paired, strict=True):
        if not translation:
            warnings.count("Found a blank line for a translation", "sentence", sentence.line)
        elif sentence.problem is None:
            if warnings.reading and not sentence.translation:
                warnings.reading.translated_sentences += 1
            sentence = _translated(sentence, translation, warnings)
        yield sentence


def _paired(
    places: list[int], translations: Sequence[str], line_count: int | None, warnings: Warnings
) -> list[str]:
    """The translation of each sentence. `places` are the lines where they belong."""
    filled = {line: text for line, text in enumerate(translations, 1) if text}
    if len(filled) == len(places):
        if list(filled) != places:
            warnings.add("Paired sentences and translations in order, passing over blank lines.")
        return list(filled.values())
    count, unit = (len(places), "sentence") if line_count is None else (line_count, "line")
    # Blank lines at the end of either file do not count, unless they stand for translations.
    if len(translations) != count and max(filled, default=0) != places[-1]:
        cause = f"the input has {counted(count, unit)}, but the translations have "
        raise InputError(f"{cause}{counted(len(translations), 'line')}.", _REMEDY.format(unit))
    if stray := filled.keys() - set(places):
        cause = "this line has a translation but no sentence, so the two files are out of step."
        raise InputError(cause, _REMEDY.format(unit), line=min(stray))
    return [filled.get(place, "") for place in places]


def _translated(sentence: Sentence, translation: str, warnings: Warnings) -> Sentence:
    added, kept = comment(_KEY, translation), []
    for line in sentence.comment_lines:
        if line != added and split_comment(line)[0] == _KEY:
            warnings.count(f"Kept the input's own translation as orig_{_KEY}", "sentence")
            kept.append(comment(f"orig_{_KEY}", split_comment(line)[1]))
        elif line != added:
            kept.append(line)
    new = sentence.with_columns({})
    if sentence.line:  # A further comment must not shift the lines that messages name.
        new.word_lines = [sentence.word_line(index) or 0 for index in range(len(sentence))]
    new.comments = join_comments([*kept, added])
    return new
