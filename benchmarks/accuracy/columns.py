"""Wrong cells in all five columns for each 100 words, after some hundred checked words.

A language's text is its first 6,000 words or so, with their forms, glosses and translations. Its
sentences are checked in a seeded random order, and the others are scored. Labels and FEATS must
match whole, and a lemma that the gold file lacks is not counted.
"""

import time
from argparse import ArgumentParser, Namespace

import numpy as np

import ilps
from benchmarks.shared import treebanks, udpipe
from benchmarks.shared.tables import print_table
from ilps.corpus import Warnings
from ilps.corpus.cells import ACCEPTED
from ilps.morphology.first_drafts import first_drafts
from ilps.pipeline.options import ParseOptions
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.loading import LoadedProfile
from ilps.reading import read

PIPELINE = ilps.load(threads=1)
COLUMNS = ["LEMMA", "UPOS", "FEATS", "HEAD", "DEPREL"]
GROUPS = {
    "glossed": ["ckt_hse", "pcm_nsc", "hbo_ptnk", "ctn_ctntb", "xcl_caval", "oc_ttb"],
    "translated": ["jv_csui", "gv_cadhan", "cy_ccg", "sjo_xdt"],
    "plain": ["bho_bhtb", "krl_kkpp", "quc_iu", "kpv_lattice", "kmr_mg", "mdf_jr", "wo_wtb"],
}
TEXT_WORDS = 6_000


def text_of(root, name: str, words: int = TEXT_WORDS) -> list:
    """In the order in which its sentences are checked."""
    paths = [path for role in ("tune", "glossed") for path in treebanks.files(root, role)]
    found = [s for path in paths if path.name.startswith(f"{name}-") for s in read(path)]
    text = treebanks.first_words(found, words)
    return [text[at] for at in np.random.default_rng(0).permutation(len(text))]


def as_read(sentences: list, *columns: str) -> list:
    """With the words, MISC, the comments and these columns."""
    copies = treebanks.only(sentences, "MISC", *columns)
    for copy, sentence in zip(copies, sentences, strict=True):
        copy.comments = sentence.comments
    return copies


def ours(checked: list, others: list) -> list:
    """As in a project, first drafts stand where nothing is learnt."""
    checked, text = as_read(checked, *COLUMNS), as_read(others)
    checked = [each.with_columns({}, {"FEATS": [ACCEPTED] * len(each)}) for each in checked]
    profile = LoadedProfile(learn_profile(PIPELINE, "user", checked, text), PIPELINE)
    windows = PIPELINE.stream(text, ParseOptions(), Warnings(), profile=profile)
    return [
        tree.annotated.with_columns({**first_drafts(tree.annotated, {}), **tree.learnt_cells})
        for window in windows
        for tree in window
    ]


def peer(name: str, checked: list, others: list) -> list:
    """UDPipe with its default options. It reads no glosses."""
    path = treebanks.scratch() / f"{name}-columns-{sum(map(len, checked))}.udpipe"
    given = treebanks.as_conllu(treebanks.only(checked, *COLUMNS))
    model = udpipe.train(given, path, tagger="", parser="")
    return list(read(udpipe.process(model, treebanks.as_conllu(treebanks.only(others)), tagger="")))


def wrong_cells(found: list, gold: list) -> list[float]:
    """For each 100 words: in each of the `COLUMNS`, and in all."""
    counts = [
        sum(
            cell != wanted and (name, wanted) != ("LEMMA", "_")
            for one, other in zip(found, gold, strict=True)
            for cell, wanted in zip(one.column(name), other.column(name), strict=True)
        )
        for name in COLUMNS
    ]
    return [100 * count / sum(map(len, gold)) for count in (*counts, sum(counts))]


def add_options(parser: ArgumentParser) -> None:
    groups = ", ".join(GROUPS)
    parser.add_argument("names", nargs="*", help=f"Treebanks, or groups of them: {groups}.")
    parser.add_argument("--words", type=int, nargs="+", default=[300, 1000], help="Checked words.")
    parser.add_argument("--udpipe", action="store_true", help="Also train UDPipe 1 on them.")
    parser.add_argument("--each", action="store_true", help="Show each language, beside the mean.")


def main(options: Namespace) -> None:
    systems = {"ilps": lambda name, *sentences: ours(*sentences)}
    systems |= {"UDPipe": peer} if options.udpipe else {}
    for group in options.names or ("glossed", "translated"):
        texts = {name: text_of(options.treebanks, name) for name in GROUPS.get(group, [group])}
        rows = []
        for words in options.words:
            for system, annotate in systems.items():
                found = {}
                for name, text in texts.items():
                    start, split = time.process_time(), len(treebanks.first_words(text, words))
                    guessed = annotate(name, text[:split], text[split:])
                    found[name] = [*wrong_cells(guessed, text[split:]), time.process_time() - start]
                if options.each:
                    rows += [[f"{name}, {system}", words, *row] for name, row in found.items()]
                rows.append([system, words, *np.mean(list(found.values()), 0).tolist()])
        print_table([group, "checked words", *COLUMNS, "edits", "CPU seconds"], rows)
