"""Sentences from JSON and from Python objects, and trees as `conllu.TokenList`s."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ilps.corpus.build import (
    as_comments,
    build,
    comment,
    from_cells,
    overlong_sentence,
    record_spacing,
    with_comments,
    word_cells,
)
from ilps.corpus.cells import misc_item, with_item
from ilps.corpus.columns import CONLLU
from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import MAIN_COLUMNS, Sentence, bad_sentence, split_comment
from ilps.corpus.validity import Conformer
from ilps.corpus.warnings import Warnings, quoted
from ilps.errors import InputError, unknown
from ilps.reading.objects.toolkits import comments_and_rows, toolkit, unpacked
from ilps.reading.options import ReadOptions
from ilps.reading.tagsets.mapping import Tagset, split_pair

if TYPE_CHECKING:
    from conllu import TokenList

_FORBIDDEN = "[\t\n\r\0\ud800-\udfff]"
_FIELDS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel", "misc")
# What an answer adds is accepted too, so that it can be corrected and sent back.
_WORD_KEYS = dict.fromkeys([*_FIELDS, "gloss", "deps", "id", "confidence", "surprisal"])
_SENTENCE_KEYS = dict.fromkeys([
    "words", "sent_id", "text", "translation", "confidence", "parsers", "votes", "error", "kept",
    "strategy", "log_probability", "enhanced", "alignment",
])  # fmt: skip


def listed(source: Any) -> Iterable[object]:
    """The items of some sentences, or one sentence as the only item."""
    if isinstance(source, Sentence | Mapping) or _is_tokenlist(source) or toolkit(source):
        return [source]
    if hasattr(source, "columns"):
        remedy = "Give the table as text, as in frame.to_csv(index=False)."
        raise InputError("a data frame is not a list of sentences.", remedy, field="sentences")
    if not isinstance(source, Iterable):
        remedy = "Give a Path, the content of a file, or a list of sentences."
        raise InputError(f"{source!r:.60} holds no sentences.", remedy, field="sentences")
    return source


def as_sentences(
    items: Iterable[object], options: ReadOptions, warnings: Warnings
) -> Iterator[Sentence]:
    """Each item is a `Sentence`, a `TokenList`, word/TAG pairs, a mapping or a toolkit's object."""
    tagset, conform = Tagset(options.tag_map), Conformer(warnings)
    for position, item in enumerate(unpacked(items)):
        place, sent_id = f"sentences[{position}]", str(position + 1)
        if isinstance(item, Mapping):
            _check_keys(item, place)
        try:
            if isinstance(item, Sentence):
                yield _from_sentence(item, place, sent_id)
            elif isinstance(item, str):
                if not _text(item.strip(), place):
                    raise InputError("the sentence has no words.")
                if (sentence := from_pairs(item, options, tagset, warnings)).problem:
                    raise sentence.problem
                yield _converted(with_comments(sentence, sent_id), conform)
            elif isinstance(item, Mapping):
                yield _converted(_from_mapping(item, place, sent_id, warnings), conform)
            elif _is_tokenlist(item):
                yield _from_tokenlist(item, place)
            elif toolkit(item) and hasattr(item, "sent_id"):
                yield _from_toolkit(item, place)
            else:
                raise InputError(
                    'a sentence is a string of word/TAG pairs or an object with "words".'
                )
        except InputError as error:
            error.field = error.source or place
            bad = bad_sentence(error.at(error.field), as_comments([ascii(item)]))
            bad.tokenlist = item if _is_tokenlist(item) else None
            yield bad


def _converted(sentence: Sentence, conform: Conformer) -> Sentence:
    pairs = map("/".join, zip(sentence.forms, sentence.tags, strict=True))
    sentence.raw = as_comments([" ".join(pairs)])
    return conform(sentence)


def from_pairs(
    text: str, options: ReadOptions, tagset: Tagset, warnings: Warnings, line: int | None = None
) -> Sentence:
    """The sentence of a line of word/TAG pairs."""
    tokens = text.split(maxsplit=options.max_words)
    if len(tokens) > options.max_words:
        return overlong_sentence(text, options.max_words, line)
    forms, tags = zip(*(split_pair(token, tagset) for token in tokens), strict=True)
    if glued := [form for form in forms if not form.isalnum() and tagset.is_in_word(form)]:
        what = "Read words that hold a tag, as in bark/VERB./PUNCT, whole: a space may be missing"
        warnings.count(what, "word", line, len(glued))
    return build({"FORM": forms, "UPOS": tags}, [line] * len(forms) if line else None)


def _check_keys(
    value: Mapping[Any, Any], place: str, known: Mapping[str, None] = _SENTENCE_KEYS
) -> None:
    """Refuse an unknown key, even with `skip_bad`: a misspelt one would lose its annotation."""
    for key in value:
        if key not in known:
            error = unknown("field", str(key), known)
            raise InputError(error.cause, error.remedy, source=place, field=f"{place}.{key!s:.100}")
    words = value.get("words")
    for index, word in enumerate(words if isinstance(words, Sequence) else ()):
        if isinstance(word, Mapping) and not word.keys() <= _WORD_KEYS.keys():
            _check_keys(word, f"{place}.words[{index}]", _WORD_KEYS)


def _is_tokenlist(item: object) -> bool:
    return isinstance(item, list) and hasattr(item, "to_tree")


def _text(value: object, place: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"expected a string, not {type(value).__name__}.", source=place)
    if not value.isprintable() and (found := re.search(_FORBIDDEN, value)):
        kind = {"\t": "a tab", "\n": "a newline", "\r": "a newline"}.get(found[0])
        kind = kind or f"U+{ord(found[0]):04X}"
        cause = f"{quoted(value)} holds {kind}, which CoNLL-U cannot carry."
        raise InputError(cause, "Remove it.", source=place)
    return value


def _cell(value: object, place: str) -> str:
    if value is None:
        return BLANK
    if isinstance(value, Mapping):
        value = "|".join(key if val is None else f"{key}={val}" for key, val in value.items())
    return _text(str(value) if type(value) is int else value, place)


def _from_sentence(item: Sentence, place: str, sent_id: str) -> Sentence:
    """A checked copy of a `Sentence`, whose columns the caller may have replaced."""
    if item.problem is not None:
        return replace(item)
    if {len(column) for column in item.main_columns} != {len(item) or None}:
        raise InputError("the columns must have the same length, of one word or more.")
    if any(len(column) != len(item) for column in item.other_columns.values()):
        remedy = "Make a new Sentence to add or remove words."
        raise InputError("the columns have another length than the sentence that was read.", remedy)
    cells = {name: item.column(name) for name in MAIN_COLUMNS}
    for name, column in cells.items():
        if not all(isinstance(cell, str) and cell.isprintable() and cell for cell in column):
            places = (f"{place}.words[{index}].{name.lower()}" for index in range(len(item)))
            cells[name] = [cell or BLANK for cell in map(_text, column, places)]
    sentence, was_read = item.with_columns(cells), item.other_columns or item.columns != CONLLU
    if was_read:
        return sentence
    with_comments(sentence, None, sentence.comment_lines)  # `text` goes above `sent_id`
    return with_comments(sentence, sent_id, sentence.comment_lines)


def _from_mapping(
    item: Mapping[Any, Any], place: str, sent_id: str, warnings: Warnings
) -> Sentence:
    words = item.get("words")
    if not isinstance(words, Sequence) or isinstance(words, str) or not words:
        raise InputError("expected a list of one word or more.", source=f"{place}.words")
    cells: list[str] = []
    for index, word in enumerate(words):
        where = f"{place}.words[{index}]"
        if not isinstance(word, Mapping) or word.get("form") is word.get("upos") is None:
            raise InputError('a word is an object with "form", "upos" or both.', source=where)
        row = {
            name.upper(): _cell(word[name], f"{where}.{name}")
            for name in _FIELDS
            if word.get(name) is not None
        }
        if isinstance(word.get("deps"), str):
            row["DEPS"] = _cell(word["deps"], f"{where}.deps")
        gloss = "" if word.get("gloss") is None else _cell(word["gloss"], f"{where}.gloss").strip()
        if gloss:
            row["MISC"] = with_item(row.get("MISC") or BLANK, misc_item("Gloss", gloss))
        cells += word_cells({"ID": str(index + 1), **row}, warnings, None)
    if item.get("sent_id") is not None:
        sent_id = _cell(item["sent_id"], f"{place}.sent_id").strip() or sent_id
    sentence = from_cells(cells)
    text, translation = (_line(item, key, place) for key in ("text", "translation"))
    if comments := record_spacing(sentence, text):
        warnings.count("Kept a text that the words do not spell as text_orig", "sentence")
    comments += [comment("translation", translation)] if translation else []
    return with_comments(sentence, sent_id, comments)


def _line(item: Mapping[Any, Any], key: str, place: str) -> str:
    value = item.get(key) or ""
    return _text(" ".join(value.split()) if isinstance(value, str) else value, f"{place}.{key}")


def _from_tokenlist(tokens: Any, place: str) -> Sentence:
    if not tokens:
        raise InputError("the sentence has no words.")
    sentence = from_cells(list(_token_cells(tokens, place)))
    sentence.comments = "".join(
        f"# {_text(key if value is None else f'{key} = {value}', f'{place}.metadata')}\n"
        for key, value in tokens.metadata.items()
        if key != "global.columns"
    )
    sentence.tokenlist = tokens
    return sentence


def _from_toolkit(item: Any, place: str) -> Sentence:
    comments, rows = comments_and_rows(item)
    if any(len(row) != len(CONLLU) for row in rows):
        raise InputError("a word holds a tab or a newline, which CoNLL-U cannot carry.")
    if not rows:
        raise InputError("the sentence has no words.")
    cells = (BLANK if cell is None else str(cell) for row in rows for cell in row)
    sentence = from_cells([_text(cell, place) or BLANK for cell in cells])
    return with_comments(sentence, None, comments)


def _token_cells(tokens: Any, place: str) -> Iterator[str]:
    from conllu.exceptions import ParseException
    from conllu.serializer import serialize_field

    for index, token in enumerate(tokens):
        for name in map(str.lower, CONLLU):
            where = f"{place}.words[{index}].{name}"
            try:
                value = serialize_field(token.get(name, index + 1 if name == "id" else None))
            except (ParseException, TypeError, ValueError):
                raise InputError("the value has no CoNLL-U form.", source=where) from None
            yield _text(value, where) or BLANK


def to_tokenlist(sentence: Sentence, block: str) -> "TokenList":
    """The sentence as `block` writes it. One that came as a TokenList gives a patched copy."""
    from conllu import Token, TokenList
    from conllu.models import Metadata

    origin = deepcopy(sentence.tokenlist)
    if sentence.problem is not None:
        return TokenList() if origin is None else origin
    # `conllu.parse` would split a word at two spaces, and cut `Gloss=go=3SG` short.
    lines, size = block.split("\n")[:-2], len(sentence) + len(sentence.extras)
    names = [name.lower() for name in sentence.columns]
    rows = [row.split("\t") for row in lines[-size:]]
    if origin is None:
        tokens = [Token(zip(names, map(_value, names, row), strict=True)) for row in rows]
        return TokenList(tokens, Metadata(_metadata(lines[:-size])))
    old = _token_cells(origin, "")
    for token, row in zip(origin, rows, strict=True):
        token.update(
            {n: _value(n, cell) for n, cell in zip(names, row, strict=True) if cell != next(old)}
        )
    old_comments = sentence.comments.split("\n")
    origin.metadata.update(_metadata([line for line in lines[:-size] if line not in old_comments]))
    return origin


def _value(name: str, cell: str) -> Any:
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELD_PARSERS

    if name in ("feats", "misc"):
        items = (item.partition("=") for item in cell.split("|") if item != BLANK)
        return {key: value if equals else None for key, equals, value in items} or None
    try:
        return DEFAULT_FIELD_PARSERS[name]([cell], 0) if name in DEFAULT_FIELD_PARSERS else cell
    except ParseException:
        return cell


def _metadata(comments: Sequence[str]) -> dict[str, str | None]:
    return {key: value or None for key, value in map(split_comment, comments) if key}
