"""CLDF's example tables: a row for each example, with its words and glosses in one cell each."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import Line, align, resembles, spaced
from ilps.reading.interlinear.line_roles import WORDS, LineRoles
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.tier_languages import named_language
from ilps.reading.interlinear.words import GLOSS, LABELS, LEMMAS, MORPHS, letters, tier_key
from ilps.reading.tables.cells import TEXT_IDS, find_header, is_comment, sample_rows, split_rows
from ilps.reading.tiers import (
    ROLES,
    check_named,
    listing,
    named_roles,
    short_code,
    usual_role,
)

_USUAL = {
    "text": "primarytext primary",
    "morph": "analyzedword analysedword analyzedwords analyzedtext analyzed",
    "gloss": "gloss glosses",
    "pos": "pos partofspeech partsofspeech wordclass",
    "translation": "translatedtext translation",
    "ref": "id",
    "speaker": "speaker speakerid",
    "meta": "metalanguageid translationlanguageid",
    "language": "languageid",
    "title": TEXT_IDS,
}
_ROLES = {name: role for role, names in _USUAL.items() for name in names.split()}
_KEYS = {"gloss": GLOSS, "pos": LABELS, "lemma": LEMMAS}
_NAME = re.compile(r"[^\s=\\]+( [^\s=]+){0,2}")
# Glottocodes of the languages that examples are most often translated into.
_GLOTTOCODES = {"stan1293": "en", "stan1288": "es", "stan1290": "fr", "russ1263": "ru"}
_GLOTTOCODES |= {"port1283": "pt", "indo1316": "id", "stan1295": "de"}
# Many datasets write the tab between words as a backslash and a t. LaTeX's \text commands begin
# so too, and are told from words such as "extend" by a brace or by their next letters.
_TAB = re.compile(
    r"\\t(?!ext(?:[a-z]{2,30}\{|(?!ant|en[dstu]|er|in[cg]|ir|o[lr]|r[aeiou])[a-z]{2}))"
)
# A script may have made a tab of the command's start.
_STYLED = re.compile(r"(?:\\emph|(?:\\t|\t)ext(sc|it|bf|up|rm))\{([^{}]*)\}")


class Table(NamedTuple):
    """`line` is the header's. Each column has a name of its own."""

    delimiter: str
    line: int
    names: list[str]
    roles: LineRoles


def _values(names: list[str], cells: list[str]) -> dict[str, str]:
    return {name: _plain(cell) for name, cell in zip(names, cells, strict=False) if cell.strip()}


def _plain(cell: str) -> str:
    """With tabs between its words, and without LaTeX's styles."""
    for _ in range(3):  # They may be nested.
        cell = _STYLED.sub(lambda found: found[2].upper() if found[1] == "sc" else found[2], cell)
    return cell if "\t" in cell else _TAB.sub("\t", cell)


def column_role(name: str) -> str:
    role = usual_role(name)
    is_line = role in (*WORDS, "gloss", "translation", "note") and not re.search("IDs?$", name)
    return _ROLES.get(letters(name)) or (role if is_line else "other" if role else "")


def _column_roles(names: list[str]) -> Callable[[str], str]:
    """A column with CLDF's own name for the text or the analysis has no rivals."""
    own = {_ROLES.get(letters(name)) for name in names}
    taken = WORDS if "morph" in own else own.intersection(WORDS)
    return lambda name: (
        _ROLES.get(letters(name)) or ("" if column_role(name) in taken else column_role(name))
    )


def _table(text: TextInput) -> Table | None:
    head = [line[:5000] for line in text.head[:200]]
    headers = [
        (line, delimiter, cells)
        for delimiter in text.separator or ",\t;|"
        for line, cells in sample_rows(head[:20], delimiter)
        if _is_header(cells, named_roles(text.options.tiers))
    ]
    if not headers:
        return None
    line, delimiter, cells = min(headers, key=lambda header: header[0])
    names = [cell.strip()[:100] or f"column {n}" for n, cell in enumerate(cells, 1)]
    names = [f"{name} {at + 1}" if name in names[:at] else name for at, name in enumerate(names)]
    sample = [_values(names, row) for at, row in sample_rows(head, delimiter) if at > line]
    return Table(delimiter, line, names, LineRoles(_column_roles(names), sample, text.options))


def _is_header(cells: list[str], named: dict[str, str]) -> bool:
    names = [cell.strip() for cell in cells[:100]]
    roles = {
        named.get(n.casefold()) or (column_role(n) if _NAME.fullmatch(n) else "") for n in names
    }
    return len(roles - {"", "other", "note"}) > 1 and not roles.isdisjoint(WORDS)


def _detect(text: TextInput) -> bool:
    hinted = re.search("(?i)primary|analy[sz]ed|glos(?!s=)", "".join(text.head[:20]))
    if not (table := (hinted or text.options.tiers) and _table(text)):
        return False
    if any(_ROLES.get(letters(name)) in WORDS for name in table.names):
        return True
    # Under other names, rows are examples if they have several words, and as many glosses.
    roles = table.roles
    words = next((name for role in ("word", "morph", "text") for name in roles.names(role)), "")
    sizes = [{name: len(cell.split()) for name, cell in row.items()} for row in roles.records]
    long = [size for size in sizes if size.get(words, 0) > 1]
    if any(name.casefold() in roles.named for name in table.names):
        return 3 * len(long) > len(sizes) or not find_header([(table.line, table.names)])
    glossed = [size for size in long if size[words] in map(size.get, roles.names("gloss"))]
    return 3 * len(glossed) > len(sizes)


def _phrases(text: TextInput) -> Iterator[Phrase]:
    if not (table := _table(text)):
        remedy = 'Name the columns with $tiers, as in "text=Example,morph=Words,gloss=Glosses".'
        raise InputError("no header has Primary_Text or Analyzed_Word.", remedy, line=text.line)
    names, roles = table.names, table.roles
    check_named(roles.named, names, "column")
    text.warnings.reading.offer(names)
    languages: dict[str, None] = {}
    header, current = None, ""
    for line, cells in split_rows(text.lines(), table.delimiter):
        filled = [cell.strip() for cell in cells]
        header = filled if line == table.line else header
        if line <= table.line or not any(filled) or filled == header or is_comment(cells):
            continue
        if any(filled[len(names) :]):
            cause = f"the row has {len(cells)} cells, and the header has {len(names)}."
            raise InputError(cause, "Put a cell that holds the separator in quotes.", line=line)
        values = _values(names, cells)
        language, title = (
            values.get(roles.choose(r, values) or "", "") for r in ("language", "title")
        )
        if len(languages) < 30 and language:
            languages[language.strip()] = None
        phrase = _phrase(text, line, values, roles)
        if title.strip() != current and phrase.words:
            phrase.title = current = title.strip()
        yield phrase
    if len(languages) > 1:
        cause = "The examples are of several languages, which are taken as one"
        text.warnings.add(
            f"{cause}: {listing(languages)}.", "Give each language a file of its own."
        )


def _phrase(text: TextInput, line: int, values: dict[str, str], roles: LineRoles) -> Phrase:
    own_first = dict(sorted(values.items(), key=lambda pair: letters(pair[0]) not in _ROLES))
    chosen = {
        role: name for role in ROLES if role != "note" and (name := roles.choose(role, own_first))
    }
    for name in values:
        if roles[name] in ROLES and name in chosen.values():
            text.warnings.reading.use(roles[name], name)
    raw = {role: values[name] for role, name in chosen.items()}
    phrase = Phrase(line, ref=raw.get("ref", ""), text=raw.get("text", "").replace("\t", " "))
    code = meta_language(values.get(roles.choose("meta", values) or "", ""))
    phrase.gloss_lang = named_language(chosen.get("gloss", "")) or code
    if first := chosen.get("translation"):
        phrase.translate(values[first], named_language(first) or code)
    phrase.notes.append(("speaker", raw.get("speaker", "")))
    tiers = {key: _items(raw.get(role, "")) for role, key in _KEYS.items()}
    for name, value in values.items():
        if name in chosen.values():
            continue
        if roles[name] == "translation" and named_language(name):
            phrase.translate(value, named_language(name))
            text.warnings.reading.use("translation", name)
        elif "\t" in value:
            tiers[tier_key(name)] = _items(value)
        else:
            phrase.notes.append((name, value))
    words, morphs = spaced(phrase.text), _items(raw.get("morph") or raw.get("word", ""))
    if "morph" in raw and "word" in raw:
        words = _items(raw["word"])
    elif any(morphs.cells) and not _fits(words, morphs, text.options.max_words):
        words = Line([])
    phrase.add_lines(words, morphs, tiers, line, text.options)
    return phrase


def meta_language(cell: str) -> str:
    """The code of the language that a cell of Meta_Language_ID names, or ""."""
    code = _GLOTTOCODES.get(cell.strip()) or short_code(cell)
    return code if len(code) <= 3 else ""


def _fits(words: Line, morphs: Line, limit: int) -> bool:
    """The primary text may be in another script or be split otherwise, and then gives no words."""
    if not (0 < len(words.cells) <= limit and len(morphs.cells) <= limit):
        return False
    found, failed = align(words, morphs, {})
    analysed = " ".join(word.form for word in found if word.tiers.get(MORPHS))
    return not failed and resembles(analysed, " ".join(morphs.cells))


def _items(cell: str) -> Line:
    return Line([item.strip() for item in cell.split("\t")]) if "\t" in cell else spaced(cell)


FORMAT = InputFormat("a CLDF table of examples", from_phrases(_phrases), _detect)
