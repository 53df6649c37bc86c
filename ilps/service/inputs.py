"""From the body of /v1/parse or /v1/rank to its options and sentences."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from ilps.corpus import Notes, Sentence, from_values, read
from ilps.pipeline import Check, Pipeline
from ilps.service import json_body
from ilps.service.bodies import FORM, Body, Upload
from ilps.service.options import check_name, read_options, reading
from ilps.service.problems import Problem
from ilps.service.schemas import InputOptions, InputSentence, InputWord
from ilps.service.settings import MEGABYTE, Settings

Item = TypeVar("Item")
Options = TypeVar("Options", bound=InputOptions)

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
        return options, checking(read_file(read, file, options, pipeline, settings, notes), check)

    members = json_body.members(file, ("sentences", "text", *model.model_fields))
    listed, text = members.pop("sentences", None), members.pop("text", None)
    given = {name: json_body.option(name, raw) for name, raw in members.items()}
    options = read_options(model, body.fields, given)
    how = pipeline.reading(reading(options, settings), options.profile)
    if text and not listed:
        return options, checking(read(json_body.string("text", text), how, notes), check)
    if listed and not text:
        values = checking(_values(listed, settings), check)
        return options, checking(from_values(values, how, notes), check)
    raise Problem(422, 'Give exactly one of "sentences" and "text".', field="sentences")


def read_file(
    reader: Callable[..., Iterator[Item]],
    file: Upload,
    options: InputOptions,
    pipeline: Pipeline,
    settings: Settings,
    notes: Notes,
) -> Iterator[Item]:
    how = pipeline.reading(reading(options, settings, file), options.profile)
    return reader(file.content, how, notes, name=file.name)


def checking(items: Iterable[Item], check: Check) -> Iterator[Item]:
    for item in items:
        check()
        yield item


def _values(listed: msgspec.Raw, settings: Settings) -> Iterator[Any]:
    # Unlike a file's, these sentences are all held at once.
    most = max(100_000, settings.max_request_bytes // 128)
    longest = max(MEGABYTE, 1000 * settings.max_words)
    count = 0
    for count, sentence in enumerate(json_body.items("sentences", listed, longest), 1):
        if count > most:
            cause = f"sentences has more than {most:,} items. Split them, or send them as a file."
            raise Problem(413, cause, field="sentences")
        if isinstance(sentence, dict):
            _check_sentence(sentence, f"sentences[{count - 1}]")
        yield sentence
    if not count:
        cause = 'sentences is empty. Give one such as "Dogs/NOUN bark/VERB".'
        raise Problem(422, cause, field="sentences")


def _check_sentence(sentence: dict[str, Any], place: str) -> None:
    """The reader ignores keys that it does not know, which would hide a misspelt `upos`."""
    _check_keys(sentence, _SENTENCE_KEYS, place)
    if isinstance(words := sentence.get("words"), list):
        for index, word in enumerate(words):
            if isinstance(word, dict) and not word.keys() <= _WORD_KEYS.keys():
                _check_keys(word, _WORD_KEYS, f"{place}.words[{index}]")


def _check_keys(value: dict[str, Any], known: dict[str, None], place: str) -> None:
    try:
        for name in value:
            check_name(name, known)
    except Problem as problem:
        raise Problem(422, f"{place}: {problem}", field=f"{place}.{problem.field}") from None
