"""A treebank's README and licence. They say only what the project or the user has stated."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ilps.corpus.warnings import counted
from ilps.projects.release.stored import PastRelease
from ilps.projects.release.treebank import Treebank
from ilps.system import VERSION

_METADATA = "=== Machine-readable metadata (DO NOT REMOVE!) ".ljust(79, "=")
_CREATIVE_COMMONS = re.compile(r"(?i)CC[ -](BY(?:-NC)?(?:-SA|-ND)?)[ -](\d\.\d)")


def readme(treebank: Treebank) -> str:
    details = treebank.details
    releases = dict.fromkeys([treebank.release, *reversed(treebank.past)])
    sections: dict[str, list[str | None]] = {
        "Summary": [details.summary or _summary(treebank)],
        "Introduction": [_nested(details.introduction), *_annotation(treebank), *_splits(treebank)],
        "Acknowledgments": [_nested(details.acknowledgments)],
        "Changelog": ["\n".join(_changelog(releases))],
    }
    parts = [part for title, body in sections.items() for part in (f"# {title}", *body) if part]
    return "\n\n".join([*parts, _metadata(treebank)])


def license_text(treebank: Treebank) -> str:
    if not (name := treebank.details.license):
        return "No licence has been chosen for this treebank yet.\n"
    text = f"This treebank is published under the licence {name}.\n"
    if found := _CREATIVE_COMMONS.fullmatch(name):
        address = f"https://creativecommons.org/licenses/{found[1].lower()}/{found[2]}/legalcode"
        text += f"\nIts terms are at {address}\n"
    return text


def _nested(answer: str | None) -> str | None:
    """An answer with its headings one level down, since UD knows its sections by their headings."""
    return answer and re.sub(r"(?m)^(?=# )", "#", answer)


def _size(sentences: int, words: int) -> str:
    return f"{counted(sentences, 'sentence')} and {counted(words, 'word')}"


def _summary(treebank: Treebank) -> str:
    language = treebank.language.replace("_", " ")
    size = _size(len(treebank.sentences), treebank.words)
    return f"A treebank {f'of {language} ' * bool(language)}in Universal Dependencies, with {size}."


def _annotation(treebank: Treebank) -> list[str]:
    columns = [each for each in treebank.columns if each.checked or each.input or each.guessed]
    origins = []
    if any(each.checked for each in columns):
        origins.append(
            "What is *checked* was drafted by ilps or taken from the source files, and an "
            "annotator then corrected or confirmed it."
        )
    if any(each.input for each in columns):
        origins.append("What is *from the source* came with the files, and was taken as it stood.")
    if any(each.guessed for each in columns):
        fate = "is included all the same" if treebank.details.guesses else "is left blank"
        origins.append(f"What is *unchecked* was only guessed by ilps, and {fate}.")
    rows = [f"| {c.name} | {c.checked:,} | {c.input:,} | {c.guessed:,} |" for c in columns]
    return [
        "## Annotation",
        f"The treebank was prepared with the parser and editor ilps {VERSION}. The table counts "
        f"the words by how each column was made. {' '.join(origins)}",
        "\n".join(["| | checked | from the source | unchecked |", "| --- " * 4 + "|", *rows]),
        " ".join(_further_layers(treebank)),
    ]


def _further_layers(treebank: Treebank) -> list[str]:
    sentences = [each.sentence for each in treebank.sentences]
    misc = "|".join(cell for sentence in sentences for cell in sentence.column("MISC"))
    facts = {
        "`MSeg` divides words into morphemes, and `MGloss` glosses these.": "MGloss=" in misc,
        "`AnalysisStatus` marks analyses that FLEx had only guessed.": "AnalysisStatus=" in misc,
        "`AlignBegin` and `AlignEnd` are in milliseconds. Where an annotator divided an utterance, "
        "the time between its parts is an estimate.": "AlignBegin=" in misc,
        "The enhanced graphs came with the source files. They follow any corrections to the "
        "trees, and were not checked themselves.": any(
            sentence.column("DEPS")[0] != "_" for sentence in sentences
        ),
    }
    return [fact for fact, holds in facts.items() if holds]


def _splits(treebank: Treebank) -> list[str]:
    rows = [f"| {s.name} | {s.texts:,} | {s.sentences:,} | {s.words:,} |" for s in treebank.sizes]
    return [
        "## Data split",
        "Each text begins with `# newdoc`, and its sentences stand in their order. Only checked "
        "sentences are included, so a text may have gaps.",
        "\n".join(["| | texts | sentences | words |", "| --- " * 4 + "|", *rows]),
    ]


def _changelog(releases: Iterable[PastRelease]) -> Iterator[str]:
    for date, of_day in groupby(releases, lambda release: release.date):
        yield f"* {date}"
        yield from (f"  * {_changes(release)}" for release in of_day)


def _changes(release: PastRelease) -> str:
    size = _size(release.sentences, release.words)
    if release.number == 1:
        return f"First version, with {size}."
    changes = f"{release.added:,} added, {release.changed:,} changed, {release.removed:,} removed"
    return f"Now {size}. Sentences: {changes}."


def _metadata(treebank: Treebank) -> str:
    details = treebank.details
    ids = (each.sentence.comment("parallel_id") for each in treebank.sentences)
    values = {
        "Data available since": details.since and f"UD v{details.since}",
        "License": details.license,
        "Includes text": "yes",
        "Parallel": " ".join(sorted({id.partition("/")[0] for id in ids if id})) or "no",
        "Genre": details.genre,
        **{column.name: column.source for column in treebank.columns},
        "Contributors": details.contributors,
        "Contributing": details.contributing,
        "Contact": details.contact,
    }
    lines = [f"{key}: {value or ''}".rstrip() for key, value in values.items()]
    return "\n".join(["<pre>", _METADATA, *lines, "=" * len(_METADATA), "</pre>", ""])
