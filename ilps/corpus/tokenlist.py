"""Give a tree back as a `conllu.TokenList`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ilps.corpus.inventory import BLANK
from ilps.corpus.sentence import Sentence
from ilps.corpus.writer import write

if TYPE_CHECKING:
    from conllu import TokenList


def to_tokenlist(
    sentence: Sentence,
    heads: Sequence[int],
    deprels: Sequence[str],
    *,
    tags: Sequence[str] | None = None,
    misc: Sequence[str] | None = None,
    comments: Sequence[str] = (),
) -> "TokenList":
    """Takes what `write` takes. A sentence that came as a TokenList gives a patched copy of it."""
    from copy import deepcopy

    from conllu import TokenList

    if sentence.problem is not None:
        return TokenList() if sentence.origin is None else deepcopy(sentence.origin)
    tokens = _parse(sentence) if sentence.origin is None else deepcopy(sentence.origin)
    words = [token for token in tokens if str(token.get("id", 1)).isdigit()]
    for index, word in enumerate(words):
        word["head"], word["deprel"] = int(heads[index]), deprels[index]
        if tags is not None and sentence.tags[index] == BLANK:
            word["upos"] = tags[index]
        if misc is not None and misc[index]:
            key, _, value = misc[index].partition("=")
            word["misc"] = {**_pairs(word.get("misc")), key: value}
    tokens.metadata.update(_metadata(comments))
    return tokens


def _parse(sentence: Sentence) -> "TokenList":
    """`conllu.parse` would split a word at two spaces, and cut `Gloss=go=3SG` short."""
    from conllu import Token, TokenList
    from conllu.models import Metadata

    block = write(sentence, [0] * len(sentence), sentence.deprels)
    names = [name.lower() for name in sentence.columns]
    tokens = [
        Token(zip(names, map(_value, names, row.split("\t")), strict=True))
        for row in block.split("\n")[-2 - len(sentence) - len(sentence.extras) : -2]
    ]
    return TokenList(tokens, Metadata(_metadata(sentence.comments.split("\n"))))


def _value(name: str, cell: str) -> Any:
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELD_PARSERS

    if name in ("feats", "misc"):
        return _pairs(cell) or None
    try:
        return DEFAULT_FIELD_PARSERS[name]([cell], 0) if name in DEFAULT_FIELD_PARSERS else cell
    except ParseException:
        return cell


def _pairs(cell: Any) -> dict[str, str | None]:
    if not isinstance(cell, str):
        return dict(cell or {})
    items = (item.partition("=") for item in cell.split("|") if item != BLANK)
    return {key: value if equals else None for key, equals, value in items}


def _metadata(comments: Sequence[str]) -> dict[str, str | None]:
    items = (comment.removeprefix("#").partition("=") for comment in comments)
    return {key.strip(): value.strip() or None for key, _, value in items if key.strip()}
