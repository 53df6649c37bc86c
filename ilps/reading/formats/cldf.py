"""CLDF's example tables: a row for each example, with its words and glosses in one cell each."""

import re
from collections.abc import Iterator

from ilps.errors import InputError
from ilps.reading.formats import InputFormat, TextInput, from_phrases
from ilps.reading.interlinear.alignment import Line, align, resembles, spaced
from ilps.reading.interlinear.phrases import Phrase
from ilps.reading.interlinear.words import GLOSS, LABELS, tier_key
from ilps.reading.tables.cells import Header, cell_at, is_comment, sample_rows, split_rows
from ilps.reading.tiers import check_named, listing, named_roles, short_code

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
}
_ROLES = {name: role for role, names in _USUAL.items() for name in names.split()}
# Glottocodes of the languages that examples are most often translated into.
_GLOTTOCODES = {"stan1293": "en", "stan1288": "es", "stan1290": "fr", "russ1263": "ru"}
# The separator is a tab, which many datasets write as a backslash and a t.
_SEPARATOR = r"\t|\\t"


def _header(text: TextInput) -> tuple[str, Header] | None:
    named = named_roles(text.options.tiers)
    for delimiter in text.separator or ",\t;|":
        for line, cells in sample_rows([line[:5000] for line in text.head[:20]], delimiter):
            names = [cell.strip() for cell in cells]
            usual = [_ROLES.get(re.sub(r"[\W_]", "", name.casefold())) for name in names]
            roles = {role: at for at, role in reversed(list(enumerate(usual))) if role}
            for at, name in enumerate(names):
                if role := named.get(name.casefold()):
                    roles = {old: column for old, column in roles.items() if column != at}
                    roles["morph" if role == "word" else role] = at
            if len(roles) > 1 and roles.keys() & {"text", "morph"}:
                return delimiter, Header(line, names, roles)
    return None


def _detect(text: TextInput) -> bool:
    hinted = re.search("(?i)primary|analy[sz]ed", "".join(text.head[:20]))
    return bool((hinted or text.options.tiers) and _header(text))


def _phrases(text: TextInput) -> Iterator[Phrase]:
    if not (found := _header(text)):
        remedy = 'Name the columns with $tiers, as in "text=Example,morph=Words,gloss=Glosses".'
        raise InputError("no header has Primary_Text or Analyzed_Word.", remedy, line=text.line)
    delimiter, header = found
    check_named(named_roles(text.options.tiers), header.names, "column")
    languages: dict[str, None] = {}
    for line, cells in split_rows(text.lines(), delimiter):
        filled = [cell.strip() for cell in cells]
        if line <= header.line or not any(filled) or filled == header.names or is_comment(cells):
            continue
        if any(filled[len(header.names) :]):
            cause = f"the row has {len(cells)} cells, and the header has {len(header.names)}."
            raise InputError(cause, "Put a cell that holds the separator in quotes.", line=line)
        if len(languages) < 30 and (language := cell_at(cells, header.roles.get("language"))):
            languages[language] = None
        yield _phrase(text, line, cells, header)
    if len(languages) > 1:
        cause = "The examples are of several languages, which are taken as one"
        text.warnings.add(
            f"{cause}: {listing(languages)}.", "Give each language a file of its own."
        )


def _phrase(text: TextInput, line: int, cells: list[str], header: Header) -> Phrase:
    raw = {role: "".join(cells[at : at + 1]) for role, at in header.roles.items()}
    phrase = Phrase(line, ref=raw.get("ref", ""), text=re.sub(_SEPARATOR, " ", raw.get("text", "")))
    meta = raw.get("meta", "").strip()
    code = _GLOTTOCODES.get(meta) or short_code(meta)
    phrase.gloss_lang = code if len(code) <= 3 else ""
    phrase.translate(raw.get("translation", ""), phrase.gloss_lang)
    phrase.notes.append(("speaker", raw.get("speaker", "")))
    tiers = {GLOSS: _items(raw.get("gloss", "")), LABELS: _items(raw.get("pos", ""))}
    used = {at for role, at in header.roles.items() if role not in ("meta", "language")}
    for at, (name, value) in enumerate(zip(header.names, cells, strict=False)):
        if at not in used and re.search(_SEPARATOR, value):
            tiers[tier_key(name[:100])] = _items(value)
        elif at not in used:
            phrase.notes.append((name[:100] or f"column {at + 1}", value))
    words, morphs = spaced(phrase.text), _items(raw.get("morph", ""))
    is_analysed = any(morphs.cells)
    fits = not is_analysed or _fits(words, morphs, text.options.max_words)
    phrase.add_lines(words if fits else None, morphs, tiers, line, text.options)
    return phrase


def _fits(words: Line, morphs: Line, limit: int) -> bool:
    """The primary text may be in another script or be split otherwise, and then gives no words."""
    return (
        0 < len(words.cells) <= limit
        and len(morphs.cells) <= limit
        and resembles(words.text, " ".join(morphs.cells))
        and not align(words, morphs, {})[1]
    )


def _items(cell: str) -> Line:
    items = [item.strip() for item in re.split(_SEPARATOR, cell)]
    return Line(items) if len(items) > 1 else spaced(cell)


FORMAT = InputFormat("a CLDF table of examples", from_phrases(_phrases), _detect)
