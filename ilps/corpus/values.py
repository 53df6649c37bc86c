"""Sentences from JSON and from Python objects."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from ilps.corpus.build import as_comments, label, tidy
from ilps.corpus.checks import checked
from ilps.corpus.ids import from_cells
from ilps.corpus.inventory import BLANK
from ilps.corpus.notes import Notes, quoted
from ilps.corpus.options import DEFAULTS, ReadOptions
from ilps.corpus.sentence import COLUMNS, NO_SPACE, Sentence, bad_sentence, with_item
from ilps.corpus.tagged import slash_sentence
from ilps.corpus.tags import Tagset
from ilps.corpus.writer import unchanged, with_cells
from ilps.errors import InputError

_FORBIDDEN = "[\t\n\r\0\ud800-\udfff]"
_FIELDS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "misc")


def from_values(
    items: Iterable[object], options: ReadOptions = DEFAULTS, notes: Notes | None = None
) -> list[Sentence]:
    """Each item is a `Sentence`, a `TokenList`, word/TAG pairs or a mapping with `words`."""
    notes = Notes() if notes is None else notes
    tagset = Tagset(options.tag_map)
    sentences = [
        _convert(item, position, options, tagset, notes) for position, item in enumerate(items)
    ]
    positions = {id(sentence): position for position, sentence in enumerate(sentences)}

    def locate(cause: str, sentence: Sentence, index: int | None) -> InputError:
        sentence.raw = unchanged(sentence).removesuffix("\n\n")
        field = "" if index is None else f".words[{index}].upos"
        return InputError(cause, source=f"sentences[{positions[id(sentence)]}]{field}")

    return list(checked(iter(sentences), options, notes, locate))


def _convert(
    item: object, position: int, options: ReadOptions, tagset: Tagset, notes: Notes
) -> Sentence:
    place, sent_id = f"sentences[{position}]", str(position + 1)
    try:
        if isinstance(item, Sentence):
            return _from_sentence(item, place, sent_id)
        if isinstance(item, str):
            if not _text(item.strip(), place):
                raise InputError("the sentence has no words.", source=place)
            sentence = slash_sentence(item, options, tagset)
            if sentence.problem is not None:
                raise sentence.problem
            return label(sentence, sent_id)
        if isinstance(item, Mapping):
            return _from_mapping(item, place, sent_id, notes)
        if _is_tokenlist(item):
            return _from_tokenlist(item, place)
        raise InputError(
            'a sentence is a string of word/TAG pairs or an object with "words".', source=place
        )
    except InputError as error:
        problem = InputError(error.cause, source=error.source or place)
        bad = bad_sentence(problem, as_comments([ascii(item)]))
        bad.origin = item if _is_tokenlist(item) else None  # type: ignore[assignment]
        return bad


def _is_tokenlist(item: object) -> bool:
    return isinstance(item, list) and hasattr(item, "metadata")


def _text(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"expected a string, not {type(value).__name__}.", source=place)
    if not value.isprintable() and (found := re.search(_FORBIDDEN, value)):
        kind = {"\t": "a tab", "\n": "a newline", "\r": "a newline"}.get(found[0])
        raise InputError(
            f"{quoted(value)} holds {kind or f'U+{ord(found[0]):04X}'}, which CoNLL-U cannot "
            "carry. Remove it.",
            source=place,
        )
    return value


def _cell(value: object, place: str) -> str:
    if value is None:
        return BLANK
    if isinstance(value, Mapping):
        value = "|".join(key if val is None else f"{key}={val}" for key, val in value.items())
    return _text(str(value) if type(value) is int else value, place)


def _from_sentence(item: Sentence, place: str, sent_id: str) -> Sentence:
    if item.cells or item.problem is not None:
        return replace(item)
    columns = (item.forms, item.tags, item.feats, item.heads, item.deprels)
    if {len(column) for column in columns} != {len(item) or None}:
        raise InputError("the columns must have the same length, of one word or more.")
    for name, column in zip(("form", "upos", "feats", "head", "deprel"), columns, strict=True):
        for index, value in enumerate(column):
            _text(value, f"{place}.words[{index}].{name}")
    sentence = with_cells(item)
    return label(sentence, sent_id, sentence.comments.split("\n")[:-1])


def _is_plain(value: object) -> TypeGuard[str]:
    return type(value) is str and value != "" and value.isprintable() and " " not in value


def _from_mapping(item: Mapping[Any, Any], place: str, sent_id: str, notes: Notes) -> Sentence:
    words = item.get("words")
    if not isinstance(words, Sequence) or isinstance(words, str) or not words:
        raise InputError("expected a list of one word or more.", source=f"{place}.words")
    cells: list[str] = []
    for index, word in enumerate(words):
        if type(word) is dict and len(word) == 2:  # the usual word needs no tidying
            form, tag = word.get("form"), word.get("upos")
            if _is_plain(form) and _is_plain(tag):
                cells += (str(index + 1), form, BLANK, tag, *[BLANK] * 6)
                continue
        where = f"{place}.words[{index}]"
        if not isinstance(word, Mapping) or word.get("form") is word.get("upos") is None:
            raise InputError('a word is an object with "form", "upos" or both.', source=where)
        row = {
            name.upper(): _cell(word[name], f"{where}.{name}")
            for name in _FIELDS
            if word.get(name) is not None
        }
        cells += tidy({"ID": str(index + 1), **row}, notes, None)
    if item.get("sent_id") is not None:
        sent_id = _cell(item["sent_id"], f"{place}.sent_id").strip() or sent_id
    sentence = from_cells(cells)
    text = item.get("text")
    text = " ".join(text.split()) if isinstance(text, str) else text
    if not text:
        return label(sentence, sent_id)
    if _align(cells, _text(text, f"{place}.text")):
        return label(sentence, sent_id)
    notes.count("Kept a text that the words do not spell as text_orig", "sentence")
    return label(sentence, sent_id, [f"# text_orig = {text}"])


def _align(cells: list[str], text: str) -> bool:
    """Record in MISC which words have no space after them, if the words spell `text`."""
    width, end, joined = len(COLUMNS), 0, []
    for row in range(0, len(cells), width):
        form = cells[row + COLUMNS.index("FORM")]
        if not text.startswith(form, end):
            return False
        end += len(form)
        if text.startswith(" ", end):
            end += 1
        elif end < len(text):
            joined.append(row + COLUMNS.index("MISC"))
    if end < len(text):
        return False
    for misc in joined:
        cells[misc] = with_item(cells[misc], NO_SPACE)
    return True


def _from_tokenlist(tokens: Any, place: str) -> Sentence:
    if not tokens:
        raise InputError("the sentence has no words.")
    sentence = from_cells(list(_token_cells(tokens, place)))
    sentence.comments = "".join(
        f"# {_text(key if value is None else f'{key} = {value}', f'{place}.metadata')}\n"
        for key, value in tokens.metadata.items()
        if key != "global.columns"
    )
    sentence.origin = tokens
    return sentence


def _token_cells(tokens: Any, place: str) -> Iterator[str]:
    from conllu.exceptions import ParseException
    from conllu.serializer import serialize_field

    for index, token in enumerate(tokens):
        for name in map(str.lower, COLUMNS):
            where = f"{place}.words[{index}].{name}"
            try:
                value = serialize_field(token.get(name, index + 1 if name == "id" else None))
            except (ParseException, TypeError, ValueError):
                raise InputError("the value has no CoNLL-U form.", source=where) from None
            yield _text(value, where) or BLANK
