"""What an earlier parse left in its output, and a new one must not pass on."""

import re
from dataclasses import replace

from ilps.corpus import drafts
from ilps.corpus.cells import cell_of, items_of
from ilps.corpus.columns import required
from ilps.corpus.sentence import Sentence

FIGURE = r"[01]\.\d\d"
STRATEGY, LOG_PROBABILITY = "ilps_strategy", "ilps_log_probability"
# Text with none of these has no mark.
MARK_SUBSTRINGS = (b"Confidence=", b"confidence =", b"highlight deprels", b"ilps_")
_ITEM = re.compile(f"Confidence={FIGURE}")
_MEAN = re.compile(rf"(?m)^#[ \t]*confidence[ \t]*=[ \t]*{FIGURE}[ \t]*\n")
_HIGHLIGHT = re.compile(r"(?m)^#[ \t]*highlight deprels[ \t]*(=.*)?\n")
_SURPRISAL = re.compile(r"Surprisal=\d+\.\d\d")
_GRAMMAR = re.compile(rf"(?m)^#[ \t]*({STRATEGY}|{LOG_PROBABILITY})[ \t]*=.*\n")


def without_earlier_parse(sentence: Sentence) -> Sentence:
    """The sentence without our figures, its highlight and a draft's guessed tags and arcs.

    Guessed lemmas and FEATS stay, as guesses, since only some profiles can guess them again.
    """
    sentence = without_figures(sentence)
    if drafts.GRAPH_KEY in sentence.comments:
        sentence = drafts.without_guessed_graph(sentence)
    if not drafts.is_marked(sentence):
        return sentence
    return drafts.without_guesses(sentence, *(column.name for column in required()))


def without_figures(sentence: Sentence) -> Sentence:
    comments, misc = sentence.comments, sentence.column("MISC")
    if "Confidence=" in "".join(misc) or "confidence" in comments or "highlight" in comments:
        # ilps gives every word a confidence. One on a few words alone is a person's remark.
        if _MEAN.search(comments) or all("Confidence=" in cell for cell in misc):
            sentence = _without_items(sentence, _ITEM)
        sentence = replace(sentence, comments=_HIGHLIGHT.sub("", _MEAN.sub("", comments)))
    if STRATEGY in comments:
        sentence = _without_items(sentence, _SURPRISAL)
        sentence = replace(sentence, comments=_GRAMMAR.sub("", sentence.comments))
    return sentence


def _without_items(sentence: Sentence, figure: re.Pattern[str]) -> Sentence:
    kept = [
        cell_of(item for item in items_of(misc) if not figure.fullmatch(item))
        for misc in sentence.column("MISC")
    ]
    return sentence.with_columns({"MISC": kept})
