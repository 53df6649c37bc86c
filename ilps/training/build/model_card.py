"""The model card, which credits every treebank that a bundle learnt from."""

from collections.abc import Iterable, Mapping

from ilps.training.data.treebank import LoadedSource
from ilps.training.recipe import Recipe

CARD = "MODEL_CARD.md"

_NETWORKS = {
    "transition": "an arc-standard parser, trained on the parsers' treebanks",
    "rnng": "three recurrent neural network grammars over UPOS, and a parser's labeller",
    "generalist": "one parser for all languages, conditioned on the statistics of its input",
    "distilled": "a smaller network that learnt from it, and that `auto` runs in its place",
    "specialists": "a scorer for each parser's language on that network, and their regressor",
    "fast": "a far smaller generalist",
    "tagger": "a UPOS tagger on character n-grams",
    "distribution_tagger": "a tagger that corrects it by how words are distributed in the input",
    "gloss_tagger": "a tagger on interlinear glosses",
    "translations": "a tagger on the tags that are projected from translations, and regressions "
    "on how far to trust these",
    "lexical": "a tagger, a parser and a regressor on the states of a pretrained encoder, which is "
    "no part of the bundle (by default XLM-R: Conneau et al. 2020, MIT licence)",
}


def model_card(recipe: Recipe, sources: Mapping[str, LoadedSource]) -> str:
    trained = [sources[name] for name in recipe.sources()]
    licences = sorted({source.info.licence for source in trained})
    if all(licence == "PD" or licence.startswith(("CC BY ", "CC BY-SA ")) for licence in licences):
        terms = (
            "These models may be used under CC BY-SA 4.0 "
            "(https://creativecommons.org/licenses/by-sa/4.0/), with credit to the treebanks below."
        )
    else:
        terms = (
            "Some of these licences restrict use. Check them before you use or share the models."
        )
    families = " or ".join(sorted(set(map(recipe.family_of, recipe.pool))))
    graphed = ", ".join(name for name in recipe.sources_of(recipe.enhanced) if sources[name].graphs)
    lines = [
        f"# The `{recipe.name}` bundle",
        "",
        f"Made by `ilps train` with seed {recipe.seed}. `manifest.json` holds the whole recipe.",
        "",
        "## Contents",
        "",
        f"- `parsers/`: {len(recipe.pool)} delexicalized {families} parsers, one for each treebank",
        "- `msp`: one parser trained on all of those treebanks",
        "- `regressor`: a Transformer that predicts each parser's accuracy on a sentence",
        "- `trigrams`: each treebank's UPOS trigram counts",
        *(f"- `{name}`: {text}" for name, text in _NETWORKS.items() if _has(recipe, name)),
        *[f"- `enhanced`: a DAG grammar from the enhanced graphs of {graphed}"] * bool(graphed),
        "",
        "## Use and limits",
        "",
        "For first drafts of trees in languages that have no parser, and for research on transfer.",
        "A person should check every tree. Accuracy varies widely between languages.",
        "",
        "## Licence",
        "",
        f"The treebanks' licences: {', '.join(licences)}. {terms}",
        "",
        "## Training data",
        "",
        *_credits(trained),
    ]
    if recipe.tune:
        note = "No network learnt from these. They set the few weights that calibrate confidence."
        tune = _credits(sources[name] for name in recipe.tune)
        lines += ["", "## Calibration data", "", note, "", *tune]
    return "\n".join(lines) + "\n"


def _has(recipe: Recipe, network: str) -> bool:
    """The other taggers are trained only with the n-gram tagger, on which they build."""
    needs_tagger = network.endswith(("tagger", "translations"))
    return bool(getattr(recipe, network) and (recipe.tagger or not needs_tagger))


def _credits(sources: Iterable[LoadedSource]) -> list[str]:
    rows = [["id", "treebank", "UD release", "words", "licence", "contributors"], ["---"] * 6]
    for source in sources:
        info = source.info
        link = f"[{info.treebank}](https://github.com/UniversalDependencies/{info.treebank})"
        release = info.release or "not stated"
        rows.append([info.id, link, release, f"{info.words:,}", info.licence, source.contributors])
    return ["| " + " | ".join(cell.replace("|", "/") for cell in row) + " |" for row in rows]
