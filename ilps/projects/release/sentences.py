"""A checked sentence as UD wants it, with none of our marks and nothing private."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import basic_arcs, has_graph, without_guesses
from ilps.corpus.cells import cell_of, items_of, misc_value, with_item
from ilps.corpus.characters import nfc
from ilps.corpus.inventory import BLANK
from ilps.corpus.morphemes import CLITIC_MARKS, morpheme_count
from ilps.corpus.sentence import join_comments, split_comment
from ilps.corpus.validity import Conformer
from ilps.projects.release.details import Details
from ilps.projects.release.privacy import Privacy
from ilps.reading.interlinear.annotations import seconds

# UD's keys for those of a project, where the gloss matches MSeg.
GLOSS_KEYS = {"Gloss": "MGloss", "WordGloss": "Gloss"}


def public_sentences(
    sentences: Sequence[Sentence], details: Details, privacy: Privacy, warnings: Warnings
) -> Iterator[Sentence]:
    """The sentences as they go out, but still without their `sent_id` and `newdoc`."""
    conform = Conformer(Warnings())
    # The validator wants a graph for all sentences or none, and one that says more than the trees.
    conform.has_graphs = all(BLANK not in each.column("DEPS") for each in sentences) and any(
        list(each.column("DEPS")) != list(map(":".join, basic_arcs(each))) for each in sentences
    )
    if not conform.has_graphs and any(map(has_graph, sentences)):
        warnings.add(
            "DEPS is left out, since some sentences lack it, or it only repeats the trees."
        )
    for stored in sentences:
        sentence = conform(stored.with_columns({}) if details.guesses else without_guesses(stored))
        if parallel_id := stored.comment("parallel_id"):
            sentence.set_comment("parallel_id", parallel_id)
        misc = [_public_misc(cell, privacy, warnings) for cell in sentence.column("MISC")]
        for _, row in sentence.extras:
            row["MISC"] = _public_misc(row["MISC"], privacy, warnings)
        sentence = sentence.with_columns({"MISC": _with_times(misc, sentence)})
        sentence.comments = join_comments(_public_comments(sentence, details, privacy, warnings))
        yield sentence


def _public_comments(
    sentence: Sentence, details: Details, privacy: Privacy, warnings: Warnings
) -> Iterator[str]:
    for key, value in map(split_comment, sentence.comment_lines):
        if key == "newpar":
            yield "# newpar"
        elif not value or not (public_key := privacy.comment_key(key)):
            continue
        elif key == "sound_url":
            if privacy.masked(name := nfc(unquote(_public_url(value)))) == name:
                yield f"# {key} = {_public_url(value, details.sound_base)}"
            else:
                warnings.count("Left out a sound_url that has a speaker's name", "sentence")
        else:
            yield f"# {public_key} = {privacy.comment_value(key, value)}"


def _public_url(url: str, base: str | None = None) -> str:
    """An address without its password, or a local path's file name, after any `base`."""
    if re.match("(?i)https?://", url):
        return re.sub("(?<=://)[^/]*@", "", url.split()[0], count=1)
    name = re.split(r"[/\\]", unquote(url))[-1]
    return f"{base.rstrip('/')}/{quote(name)}" if base else nfc(" ".join(name.split()))


def _public_misc(misc: str, privacy: Privacy, warnings: Warnings) -> str:
    # A multiword token has only the gloss of the whole word.
    names = {} if (gloss := misc_value(misc, "Gloss")) else GLOSS_KEYS
    if gloss and (segments := misc_value(misc, "MSeg")):
        if morpheme_count(gloss) == morpheme_count(segments):
            names = GLOSS_KEYS
        elif morpheme_count(gloss) > 1 and not misc_value(misc, "MGloss"):
            warnings.count("Kept as Gloss what does not match MSeg part for part", "word")
    names = {} if misc_value(misc, "MGloss") else names
    items = (item.partition("=") for item in items_of(misc) if item not in CLITIC_MARKS)
    return cell_of(
        names.get(public_key, public_key) + equals + value
        for key, equals, value in items
        if (public_key := privacy.misc_key(key))
    )


def _with_times(misc: list[str], sentence: Sentence) -> list[str]:
    """MISC with the sentence's times on its first and last word, in milliseconds."""
    for comment, key, word in (("start", "AlignBegin", 0), ("end", "AlignEnd", -1)):
        time = seconds(sentence.comment(comment) or "")
        if time is not None and not misc_value(misc[word], key):
            misc[word] = with_item(misc[word], f"{key}={round(time * 1000)}")
    return misc
