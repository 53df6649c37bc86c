"""An analysed phrase, and the sentence that keeps all of its analysis."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ilps.corpus.build import as_comments, build, comment, record_spacing, with_comments
from ilps.corpus.cells import cell_of
from ilps.corpus.inventory import BLANK
from ilps.corpus.limits import too_many_words
from ilps.corpus.sentence import OWN_LABELS, Sentence, bad_sentence, is_punctuation, join_comments
from ilps.corpus.warnings import ReadingSummary, Warnings
from ilps.reading.interlinear.alignment import Line, align
from ilps.reading.interlinear.words import GLOSS, LABELS, MORPHS, Word, clean, letters, misc, rows
from ilps.reading.options import ReadOptions
from ilps.reading.tiers import short_code

_NAMES = {GLOSS: "glosses", MORPHS: "morphemes", LABELS: "parts of speech"}
_MORPHEMES_PER_WORD = 10
_MAX_REPORTED = 20


@dataclass(slots=True)
class Phrase:
    """A sentence of interlinear text, with its analysed words.

    `notes` become comments. `unaligned` has the name and line of each tier that was not used.
    Only the first phrase of a text has a `title`, which may be empty.
    """

    line: int
    words: list[Word] = field(default_factory=list)
    ref: str = ""
    text: str = ""
    gloss_lang: str = ""
    notes: list[tuple[str, str]] = field(default_factory=list)
    unaligned: list[tuple[str, int]] = field(default_factory=list)
    overlong: int = 0
    title: str | None = None

    def translate(self, translation: str, language: str = "") -> None:
        self.notes.append((translation_key(short_code(language)), translation))

    def add_lines(
        self,
        words: Line | None,
        morphs: Line | None,
        tiers: Mapping[str, Line],
        line: int,
        options: ReadOptions,
    ) -> None:
        """Add the words of a group of lines. A tier that does not line up becomes a note."""
        words, morphs = (each if each and any(each.cells) else None for each in (words, morphs))
        tiers = {key: each for key, each in tiers.items() if any(each.cells)}
        lines = {**tiers, **({MORPHS: morphs} if morphs else {})}
        longest = max(len(each.cells) for each in [words or Line([]), *lines.values()])
        is_full = self.overlong or len(self.words) > options.max_words
        if is_full or longest > _MORPHEMES_PER_WORD * options.max_words:
            self.overlong += longest
            return
        found, failed = align(words, morphs, tiers) if words or morphs else ([], list(tiers))
        self.words += found
        typed = " ".join(words.cells) if words else ""
        if letters(typed) not in letters("".join([self.text, *(word.form for word in found)])):
            self.notes.append(("unaligned words", typed))
        for key in failed:
            name = f"unaligned {_NAMES[key]}" if key in _NAMES else key
            self.notes.append((name, " ".join(lines[key].cells)))
        self.unaligned += [(_NAMES[key], line) for key in failed if key in _NAMES]


def translation_key(code: str) -> str:
    """The name of a translation's comment. A private language, as FLEx has, stays unnamed."""
    return f"text_{code}" if re.fullmatch("[a-z]{2,3}", code) else "translation"


def sentences(
    phrases: Iterable[Phrase], options: ReadOptions, warnings: Warnings
) -> Iterator[Sentence]:
    """A sentence for each phrase that has words."""
    ids: set[str] = set()
    reported = 0
    for phrase in phrases:
        if (count := phrase.overlong + len(phrase.words)) > options.max_words:
            problem = too_many_words(count, options.max_words, phrase.line)
            yield bad_sentence(problem, as_comments([clean(phrase.text or phrase.ref)]))
            continue
        # The validator reads a slash as the start of a language code.
        sent_id = re.sub(r"[ /]", "_", clean(phrase.ref)) or str(len(ids) + 1)
        while sent_id in ids:
            sent_id += f"-{len(ids) + 1}"
        if (sentence := _sentence(phrase, sent_id, options)) is None:
            warnings.count("Left out what has no words", "phrase", phrase.line)
            continue
        ids.add(sent_id)
        _count(sentence, warnings.reading)
        if phrase.unaligned and (reported := reported + 1) <= _MAX_REPORTED:
            what = " and ".join(dict.fromkeys(name for name, _ in phrase.unaligned))
            warnings.add(
                f"On line {phrase.unaligned[0][1]}, in sentence {sent_id[:40]}, the {what} do not "
                "line up with the words. They are kept as a comment, and not used."
            )
        elif phrase.unaligned:
            what = "Kept more tiers that do not line up as comments"
            warnings.count(what, "sentence", phrase.unaligned[0][1])
        yield sentence


def _count(sentence: Sentence, summary: ReadingSummary) -> None:
    words = zip(sentence.forms, sentence.glosses, strict=True)
    glosses = [gloss for form, gloss in words if not is_punctuation(form)]
    summary.sentences += 1
    summary.translated_sentences += bool(sentence.translation)
    summary.words += len(glosses)
    summary.glossed_words += sum(map(bool, glosses))


def _sentence(phrase: Phrase, sent_id: str, options: ReadOptions) -> Sentence | None:
    tokens: list[tuple[str, str, list[str]]] = []
    markers = []
    forms = [word.form for word in phrase.words]
    quoting = any(f.startswith("‘") for f in forms) and any("’" in f[-2:] for f in forms)
    for word in phrase.words:
        if not word.marker and word.form.strip():
            tokens += rows(word, quoting)
        else:
            analysis = " ".join([word.form, word.label, *misc(word)])
            markers.append((f"marker after word {len(tokens)}", analysis))
    if not tokens:
        return None
    words, labels, cells = zip(*tokens, strict=True)
    columns = {"FORM": words, "XPOS": labels, "MISC": list(map(cell_of, cells))}
    sentence = build(columns, [phrase.line] * len(words))
    sentence.own_labels = True
    notes = [("ref", phrase.ref)] if clean(phrase.ref) != sent_id else []
    notes += [*phrase.notes, *markers]
    if any(word.tiers.get(GLOSS) for word in phrase.words):
        notes.append(("gloss_lang", phrase.gloss_lang or short_code(options.gloss_lang or "")))
    original = record_spacing(sentence, clean(phrase.text))
    newdoc = f"# newdoc id = {clean(phrase.title)}" if phrase.title else "# newdoc"
    with_comments(sentence, sent_id, [] if phrase.title is None else [newdoc])
    comments = [*original, *(comment(key, value) for key, value in notes if value.strip())]
    comments += [OWN_LABELS] if set(labels) != {BLANK} else []
    sentence.comments += join_comments(comments)
    return sentence
