"""The columns of a table of words that hold glosses, morphemes, texts and translations."""

import re
from collections.abc import Sequence

from ilps.corpus.warnings import Warnings
from ilps.reading.interlinear.line_roles import LineRoles
from ilps.reading.interlinear.phrases import translation_key
from ilps.reading.interlinear.tier_languages import named_language
from ilps.reading.interlinear.words import GLOSS, MORPHS, letters
from ilps.reading.options import ReadOptions
from ilps.reading.tables.cells import NEWDOC, OTHER_GLOSS, SENTENCE, TEXT_IDS, Header, Row
from ilps.reading.tiers import check_named, named_roles, usual_role

_COLUMNS = {"word": "FORM", "pos": "UPOS", "lemma": "LEMMA", "ref": SENTENCE}
_KEYS = {"gloss": GLOSS, "morph": MORPHS, "text": "text", "speaker": "speaker", "title": NEWDOC}
# These may hold something else: a number, features, or a paraphrase of either word or sentence.
_UNCLEAR = re.compile(r"(?i)(\b|_)(no|nr|number|length|count)\b|^morph$|^free.gloss")


def with_keys(
    header: Header, rows: Sequence[Row], options: ReadOptions, warnings: Warnings
) -> Header:
    """The header with the keys of its further columns, and with what the option `tiers` names."""
    names, named = header.names[:100], named_roles(options.tiers)
    chosen = {
        at: named[name.casefold()] for at, name in enumerate(names) if name.casefold() in named
    }
    # A project's tiers may be those of another of its files.
    check_named(named if chosen else (), names, "column")
    columns = {name: at for name, at in header.roles.items() if at not in chosen or name == "FORM"}
    columns |= {_COLUMNS[role]: at for at, role in chosen.items() if role in _COLUMNS}
    fixed = {names[at]: "other" for at in columns.values() if at < len(names)}
    fixed |= {names[columns[c]]: r for r, c in _COLUMNS.items() if columns.get(c, 100) < len(names)}
    body = [dict(zip(names, cells, strict=False)) for line, cells in rows if line > header.line]
    roles = LineRoles(lambda name: fixed.get(name) or _usual(name), body, options)
    joined = {name: " ".join(row.get(name, "") for row in body) for name in names}
    used = {name: role for role in (*_COLUMNS, *_KEYS) if (name := roles.choose(role, joined))}
    used = {name: role for name, role in used.items() if role in _KEYS or name in fixed}
    keys = {name: _KEYS[role] for name, role in used.items() if role in _KEYS}
    for name in names:
        if roles[name] == "translation":
            used[name], keys[name] = "translation", translation_key(column_language(name))
        elif name.casefold() == "gloss" and name not in used and name not in fixed:
            keys[name] = OTHER_GLOSS
    if chosen or {GLOSS, MORPHS} & {*keys.values()}:
        warnings.reading.offer(filter(None, names))
        for name, role in used.items():
            if role != "title":
                warnings.reading.use(role, name)
    by_column = {names.index(name): key for name, key in keys.items()}
    return header._replace(roles=columns, keys=by_column)


def _usual(name: str) -> str:
    role = (
        "translation" if column_language(name) and usual_role(name) == "text" else usual_role(name)
    )
    if letters(name) in TEXT_IDS.split():
        return "title"
    is_known = role in ("", "gloss", "morph", "text", "translation")
    return role if is_known and not _UNCLEAR.search(name) else "other"


def column_language(name: str) -> str:
    """UD's own names, such as `text_sme`, may have any language's code."""
    code = re.fullmatch("(?i)text_([a-z]{2,3})", name)
    return code[1].lower() if code else named_language(name)
