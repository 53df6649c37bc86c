"""From the body of /v1/parse or /v1/rank to its options and sentences."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from ilps.corpus import Notes, Sentence, from_values, read
from ilps.pipeline import Check, Pipeline
from ilps.service.bodies import FORM, MAX_FIELD_BYTES, Body, Upload
from ilps.service.options import check_name, read_options, reading
from ilps.service.problems import Problem
from ilps.service.schemas import InputOptions, InputSentence, InputWord
from ilps.service.settings import Settings

Item = TypeVar("Item")
Options = TypeVar("Options", bound=InputOptions)

# Raw values stay undecoded until their turn, so that no one call holds the GIL for long.
_MEMBERS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_ITEMS = msgspec.json.Decoder(list[msgspec.Raw] | None)
_TEXT = msgspec.json.Decoder(str | None)
_ANY = msgspec.json.Decoder()
# What an answer adds is accepted too, so that it can be corrected and sent back.
_SENTENCE_KEYS = dict.fromkeys(
    [*InputSentence.model_fields, "confidence", "parsers", "votes", "error"]
)
_WORD_KEYS = dict.fromkeys([*InputWord.model_fields, "id", "deps", "confidence"])


def is_json(body: Body) -> bool:
    if body.media_type in ("", FORM) and body.files:  # `curl -d '{"text": ...}'` names no type
        return bool(re.match(rb'\s*\{\s*["}]', body.file.content[:100]))
    return body.media_type == "application/json" or body.media_type.endswith("+json")


def read_request(
    model: type[Options],
    body: Body,
    pipeline: Pipeline,
    settings: Settings,
    notes: Notes,
    check: Check,
) -> tuple[Options, Iterator[Sentence]]:
    file = body.file
    if not is_json(body):
        options = read_options(model, body.fields)
        how = pipeline.reading(reading(options, settings, file), options.profile)
        return options, checking(read(file.content, how, notes, name=file.name), check)

    members = _decode(_MEMBERS, _utf8(file), None, "an object")
    for name in members:
        check_name(name, ["sentences", "text", *model.model_fields])
    items = _decode(_ITEMS, members.pop("sentences", b"null"), "sentences", "a list")
    text = _decode(_TEXT, members.pop("text", b"null"), "text", "a string")
    options = read_options(model, body.fields, {n: _option(n, raw) for n, raw in members.items()})
    how = pipeline.reading(reading(options, settings), options.profile)
    if (items is None) == (text is None):
        raise Problem(422, 'Give exactly one of "sentences" and "text".', field="sentences")
    if text is not None:
        return options, checking(read(text, how, notes), check)
    if not items:
        raise Problem(
            422, 'sentences is empty. Give one such as "Dogs/NOUN bark/VERB".', field="sentences"
        )
    values = (_sentence(raw, f"sentences[{position}]") for position, raw in enumerate(items))
    return options, checking(from_values(checking(values, check), how, notes), check)


def checking(items: Iterable[Item], check: Check) -> Iterator[Item]:
    for item in items:
        check()
        yield item


def _utf8(file: Upload) -> bytes:
    if (file.charset or "utf-8").lower() == "utf-8":
        return file.content.removeprefix(codecs.BOM_UTF8)
    try:
        return file.content.decode(file.charset or "").removeprefix("\ufeff").encode()
    except (ValueError, LookupError):
        raise Problem(400, "The body is not in the charset that it names. Use UTF-8.") from None


def _decode(decoder: "msgspec.json.Decoder[Item]", raw: Any, field: str | None, kind: str) -> Item:
    try:
        return decoder.decode(raw)
    except msgspec.ValidationError as error:
        raise Problem(422, f"{field or 'The body'} must be {kind}. {error}.", field=field) from None
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Problem(
            400,
            f"{field or 'The body'} is not valid JSON in UTF-8 ({error}). Mend it, or send a file "
            "as text/plain.",
            field=field,
        ) from None


def _option(name: str, raw: msgspec.Raw) -> Any:
    if len(raw) > MAX_FIELD_BYTES:
        raise Problem(413, f"{name} is too long for an option.", field=name)
    return _decode(_ANY, raw, name, "a usual JSON value")


def _sentence(raw: msgspec.Raw, place: str) -> Any:
    """The reader ignores keys that it does not know, which would hide a misspelt `upos`."""
    sentence = _decode(_ANY, raw, place, "a usual JSON value")
    if isinstance(sentence, dict):
        _check_keys(sentence, _SENTENCE_KEYS, place)
        if isinstance(words := sentence.get("words"), list):
            for index, word in enumerate(words):
                if isinstance(word, dict) and not word.keys() <= _WORD_KEYS.keys():
                    _check_keys(word, _WORD_KEYS, f"{place}.words[{index}]")
    return sentence


def _check_keys(value: dict[str, Any], known: dict[str, None], place: str) -> None:
    try:
        for name in value:
            check_name(name, known)
    except Problem as problem:
        raise Problem(422, f"{place}: {problem}", field=f"{place}.{problem.field}") from None
